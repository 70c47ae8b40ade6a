// Bundles the page into the folder that is named, with the licences of the libraries that it holds.
import { copyFile, mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { build } from "esbuild";

const folder = process.argv[2];
const assets = join(folder, "assets");
await mkdir(assets, { recursive: true });

const { metafile } = await build({
  entryPoints: ["src/main.tsx"],
  outdir: assets,
  entryNames: "[name]-[hash]",
  chunkNames: "[name]-[hash]",
  loader: { ".woff2": "file" },
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  target: ["chrome123", "firefox121", "safari17.5"],
  metafile: true,
  logLevel: "warning",
});

const outputs = Object.entries(metafile.outputs);
await copyFile("src/favicon.svg", join(folder, "favicon.svg"));
await writeFile(join(folder, "THIRD-PARTY.txt"), await licences());
await writeFile(join(folder, "index.html.new"), await indexPage());
await rename(join(folder, "index.html.new"), join(folder, "index.html"));

const current = new Set(outputs.map(([path]) => basename(path)));
for (const name of await readdir(assets)) {
  if (!current.has(name)) await rm(join(assets, name));
}

async function indexPage() {
  const [script, main] = outputs.find(([, output]) => output.entryPoint === "src/main.tsx");
  const address = (path) => `assets/${basename(path)}`;
  const tags = [
    `<link rel="stylesheet" href="${address(main.cssBundle)}">`,
    `<script type="module" src="${address(script)}"></script>`,
    ...main.imports
      .filter(({ kind }) => kind === "import-statement")
      .map(({ path }) => `<link rel="modulepreload" href="${address(path)}">`),
  ];
  return (await readFile("src/index.html", "utf8")).replace("<!-- assets -->", tags.join("\n    "));
}

async function licences() {
  const libraries = outputs
    .flatMap(([, output]) => Object.keys(output.inputs))
    .flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
  let text = "Skep's web page holds these libraries.\n";
  for (const library of [...new Set(libraries)].sort()) {
    const { name, version, license } = JSON.parse(await readFile(join(library, "package.json"), "utf8"));
    const file = (await readdir(library)).find((entry) => /^licen[cs]e/i.test(entry));
    text += `\n${"=".repeat(80)}\n${name} ${version} (${license})\n\n${await readFile(join(library, file), "utf8")}`;
  }
  return text;
}
