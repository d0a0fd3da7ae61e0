export function WebhooksTab(): null {
  return null;
}
