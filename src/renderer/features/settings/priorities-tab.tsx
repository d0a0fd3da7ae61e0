export function PrioritiesTab(): null {
  return null;
}
