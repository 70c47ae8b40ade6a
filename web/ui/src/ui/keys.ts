/** Where an arrow, Home or End leads in a list that wraps around, or undefined for any other key. */
export function movedIndex(key: string, index: number, length: number, direction: "horizontal" | "vertical") {
  const [back, forward] = direction === "horizontal" ? ["ArrowLeft", "ArrowRight"] : ["ArrowUp", "ArrowDown"];
  return { [back]: (index + length - 1) % length, [forward]: (index + 1) % length, Home: 0, End: length - 1 }[key];
}

export const hasMod = (event: KeyboardEvent) => event.ctrlKey || event.metaKey;
