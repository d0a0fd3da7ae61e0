export async function addWebhooks(): Promise<void> {}
