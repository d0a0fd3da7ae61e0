export async function addImports(): Promise<void> {}
