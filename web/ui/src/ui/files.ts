/** Opens the system's dialog for choosing files. */
export function chooseFiles(multiple: boolean, onChosen: (files: File[]) => void) {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple });
  input.onchange = () => onChosen([...(input.files ?? [])]);
  input.click();
}

/** Lets the browser fetch and save an address, so that the page never holds the bytes. */
export function download(href: string, name = "") {
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
