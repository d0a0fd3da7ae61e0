export async function addSavedFilters(): Promise<void> {}
