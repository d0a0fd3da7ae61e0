export function ImportDrop(): null {
  return null;
}
