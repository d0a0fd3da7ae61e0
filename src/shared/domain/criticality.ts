/** How much an asset matters to the company, least first. One without counts as Medium. */
export const CRITICALITIES = ['Low', 'Medium', 'High', 'Critical'] as const;

export type Criticality = (typeof CRITICALITIES)[number];

export const USUAL_CRITICALITY = CRITICALITIES.indexOf('Medium');
