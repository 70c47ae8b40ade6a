import { Download, File as FileIcon, Folder, FolderOpen, FolderPlus, Pencil, Trash2, Upload } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { withQuery } from "../address";
import { useGet, useSettled } from "../api/hooks";
import type { Entry, Listing } from "../api/types";
import { bytes, moment } from "../format";
import { links } from "../route";
import { dropHandler } from "../shell/DropTarget";
import { Button, IconButton } from "../ui/Button";
import { DataTable, type TableColumn } from "../ui/DataTable";
import { Empty, Loaded } from "../ui/feedback";
import { SearchBox } from "../ui/fields";
import { chooseFiles } from "../ui/files";
import { Icon } from "../ui/Icon";
import { Pager } from "../ui/Pager";
import { askDelete, askNewFolder, askRename, downloadFile, filesVersion } from "./actions";
import { UploadProgress, uploadFiles } from "./uploads";

const PAGE = 200;

export function FolderListing({ path }: { path: string }) {
  const [{ search, offset }, setFilter] = useState({ search: "", offset: 0 });
  const listing = useGet<Listing>(withQuery("/files", { path, search: useSettled(search), offset, limit: PAGE }), {
    version: filesVersion.value,
  });
  const writable = listing.value?.writable ?? false;

  useEffect(() => {
    dropHandler.value = { title: `Drop files to put them in ${path}`, take: (files) => uploadFiles(path, files) };
    return () => {
      dropHandler.value = null;
    };
  }, [path]);

  return (
    <>
      <div class="row">
        <SearchBox
          label="Search this folder"
          value={search}
          onChange={(text) => setFilter({ search: text, offset: 0 })}
        />
        <span class="grow" />
        {listing.value && !writable && <span class="badge">read only</span>}
        {writable && (
          <>
            <Button icon={FolderPlus} onClick={() => askNewFolder(path)}>
              <span class="wide-only">New folder</span>
            </Button>
            <Button look="primary" icon={Upload} onClick={() => chooseFiles(true, (files) => uploadFiles(path, files))}>
              <span class="wide-only">Upload</span>
            </Button>
          </>
        )}
      </div>
      <UploadProgress />
      <Loaded from={listing}>
        {({ entries, total }) => (
          <>
            {total === 0 ? (
              <Empty icon={FolderOpen} title={search ? "Nothing here has that name" : "This folder is empty"}>
                {writable && !search && <p>Drop files on the page to put them here.</p>}
              </Empty>
            ) : (
              <DataTable label="Files" items={entries} keyOf={({ name }) => name} columns={columns(writable)} />
            )}
            <Pager offset={offset} size={PAGE} total={total} onChange={(next) => setFilter({ search, offset: next })} />
          </>
        )}
      </Loaded>
    </>
  );
}

function columns(writable: boolean): TableColumn<Entry>[] {
  return [
    {
      title: "Name",
      look: "main",
      cell: ({ name, path, folder }) => (
        <a class="plain row" href={folder ? links.folder(path) : links.file(path)} title={name}>
          <Icon of={folder ? Folder : FileIcon} />
          <span class="clip">{name}</span>
        </a>
      ),
    },
    { title: "Size", look: "number", cell: (entry) => !entry.folder && bytes(entry.bytes) },
    { title: "Changed", look: "minor", cell: ({ changed }) => moment(changed) },
    {
      title: "Actions",
      look: "actions",
      cell: (entry) => (
        <>
          {!entry.folder && (
            <IconButton icon={Download} label={`Download ${entry.name}`} onClick={() => downloadFile(entry.path)} />
          )}
          {writable && <IconButton icon={Pencil} label={`Rename ${entry.name}`} onClick={() => askRename(entry)} />}
          {writable && <IconButton icon={Trash2} label={`Delete ${entry.name}`} onClick={() => askDelete(entry)} />}
        </>
      ),
    },
  ];
}
