export interface AnalystTables {}

export interface AnalystServerTables {}
