export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** `fetch` says only that it failed, and keeps the reason in the cause. */
export function causeMessage(error: unknown): string {
  return errorMessage(error instanceof Error ? (error.cause ?? error) : error);
}
