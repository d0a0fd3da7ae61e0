export interface WebhookTables {}

export interface WebhookServerTables {}
