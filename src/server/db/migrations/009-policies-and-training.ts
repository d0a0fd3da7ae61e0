export async function addPoliciesAndTraining(): Promise<void> {}
