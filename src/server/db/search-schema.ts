export interface SearchTables {}

export interface SearchServerTables {}
