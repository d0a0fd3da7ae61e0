export async function addPlansAndPriorities(): Promise<void> {}
