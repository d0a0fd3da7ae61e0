/** `say` is the caption shown while that part of the picture is in focus. */
export interface Point {
  /** A Fluent icon's name, without its style. */
  icon: string;
  title: string;
  text: string;
  say: string;
}

export interface ExampleLine {
  text: string;
  look?: 'header' | 'strong' | 'button';
  /** Marks the line, and explains it beside the example. */
  flag?: { note: string; say: string };
}

export interface Side {
  title: string;
  lines: string[];
  say: string;
}

export type Scene = { heading: string } & (
  | { kind: 'cards' | 'steps'; points: Point[] }
  | { kind: 'example'; window: string; say: string; lines: ExampleLine[] }
  | { kind: 'compare'; avoid: Side; prefer: Side }
);

interface Question {
  ask: string;
  right: string;
  wrong: string[];
  why: string;
}

export interface Lesson {
  /** Stored with each learner's progress, so it never changes. */
  id: string;
  title: string;
  summary: string;
  icon: string;
  opening: string;
  scenes: Scene[];
  takeaways: string[];
  closing: string;
  quiz: Question[];
}
