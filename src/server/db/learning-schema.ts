export interface LearningTables {}

export interface LearningServerTables {}
