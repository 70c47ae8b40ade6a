export const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);

export const parentOf = (path: string) => path.slice(0, path.lastIndexOf("/")) || "/";

export const childOf = (folder: string, name: string) => `${folder.replace(/\/$/, "")}/${name}`;
