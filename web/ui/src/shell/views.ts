import { Activity, Folder, SquareTerminal, Table2, Upload, Users } from "lucide";
import { lazy } from "../ui/lazy";

export const VIEWS = [
  {
    id: "editor",
    title: "Editor",
    icon: SquareTerminal,
    View: lazy(async () => (await import("../editor/EditorView")).EditorView),
  },
  {
    id: "tables",
    title: "Tables",
    icon: Table2,
    View: lazy(async () => (await import("../tables/TablesView")).TablesView),
  },
  {
    id: "import",
    title: "Import",
    icon: Upload,
    View: lazy(async () => (await import("../import/ImportView")).ImportView),
  },
  { id: "files", title: "Files", icon: Folder, View: lazy(async () => (await import("../files/FilesView")).FilesView) },
  { id: "jobs", title: "Jobs", icon: Activity, View: lazy(async () => (await import("../jobs/JobsView")).JobsView) },
  { id: "users", title: "Users", icon: Users, View: lazy(async () => (await import("../users/UsersView")).UsersView) },
];
