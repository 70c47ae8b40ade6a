import { go, links, route } from "../route";
import { Tabs } from "../ui/Tabs";
import { JobDetails } from "./JobDetails";
import { JobList } from "./JobList";
import { ServerStatus } from "./ServerStatus";

const PANELS = [
  { id: links.jobs, title: "Statements" },
  { id: links.server, title: "Server" },
];

export function JobsView() {
  const [id] = route.value.parts;
  const showsServer = route.value.query.has("server");
  if (id) return <JobDetails key={id} id={id} />;
  return (
    <div class="page">
      <h1>Jobs</h1>
      <Tabs label="Jobs" tabs={PANELS} current={showsServer ? links.server : links.jobs} onSelect={go} />
      {showsServer ? <ServerStatus /> : <JobList />}
    </div>
  );
}
