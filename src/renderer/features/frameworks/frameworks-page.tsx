export function FrameworksPage(): null {
  return null;
}
