export function ChangesPage(): null {
  return null;
}
