export function AssistantTab(): null {
  return null;
}
