import { FileUp } from "lucide";
import { login } from "../api/login";
import { bytes } from "../format";
import { Button } from "../ui/Button";
import { Alert, Empty } from "../ui/feedback";
import { chooseFiles } from "../ui/files";
import { Adjust } from "./Adjust";
import { discardImport, importFiles, importing } from "./upload";

export function ImportView() {
  const current = importing.value;
  if (current.step === "adjusting") return <Adjust key={current.found.id} file={current.file} found={current.found} />;
  return (
    <div class="page">
      <h1>Import</h1>
      {current.step === "choosing" && current.failure && <Alert failure={current.failure} />}
      <div class="drop-zone">
        {current.step === "choosing" ? (
          <Empty icon={FileUp} title="Drop a file here to make a table of it">
            <p>
              CSV, JSON, ORC or Parquet, up to {bytes(login.value?.uploadLimit ?? 0)}. You see the columns before
              anything is stored.
            </p>
            <Button look="primary" onClick={() => chooseFiles(false, importFiles)}>
              Choose a file
            </Button>
          </Empty>
        ) : (
          <Empty icon={FileUp} title={`${current.share < 1 ? "Sending" : "Reading"} ${current.file.name}`}>
            <progress aria-label="Upload" {...(current.share < 1 ? { value: current.share } : {})} />
            <Button onClick={discardImport}>Cancel</Button>
          </Empty>
        )}
      </div>
    </div>
  );
}
