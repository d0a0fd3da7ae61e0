export async function addTrustReports(): Promise<void> {}
