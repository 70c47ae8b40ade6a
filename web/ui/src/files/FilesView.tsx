import { House, Warehouse } from "lucide";
import { login } from "../api/login";
import { links, route } from "../route";
import { Icon } from "../ui/Icon";
import { FilePreview } from "./FilePreview";
import { FolderListing } from "./FolderListing";
import { nameOf } from "./paths";

export function FilesView() {
  const { warehouse, home } = login.value ?? {};
  const file = route.value.query.get("file");
  const path = file ?? route.value.query.get("path") ?? warehouse ?? "/";
  return (
    <div class="page">
      <div class="row wrap">
        <h1 class="unseen">Files</h1>
        <Breadcrumbs path={path} />
        {warehouse && (
          <a class="button quiet" href={links.folder(warehouse)}>
            <Icon of={Warehouse} />
            Warehouse
          </a>
        )}
        {home && (
          <a class="button quiet" href={links.folder(home)}>
            <Icon of={House} />
            My folder
          </a>
        )}
      </div>
      {file ? <FilePreview key={path} path={path} /> : <FolderListing key={path} path={path} />}
    </div>
  );
}

function Breadcrumbs({ path }: { path: string }) {
  const names = path.split("/").filter(Boolean);
  const steps = names.map((_, index) => `/${names.slice(0, index + 1).join("/")}`);
  return (
    <nav class="breadcrumbs grow" aria-label="Path">
      {["/", ...steps].map((step, index) =>
        index === steps.length ? (
          <strong key={step}>{nameOf(step) || "Files"}</strong>
        ) : (
          <span key={step}>
            <a href={links.folder(step)}>{nameOf(step) || "Files"}</a> /{" "}
          </span>
        ),
      )}
    </nav>
  );
}
