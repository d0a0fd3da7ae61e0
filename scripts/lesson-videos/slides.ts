import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { createElement, type ComponentType } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { LESSONS } from '../../resources/course/course.ts';
import type { ExampleLine, Lesson, Point, Scene, Side } from '../../resources/course/lesson.ts';
import type { Beat } from '../../resources/course/timeline.ts';

const STYLE = readFileSync(join(import.meta.dirname, 'slides.css'), 'utf8');

// Its ES modules leave out file endings, which only a bundler accepts.
const ICONS = createRequire(import.meta.url)('@fluentui/react-icons') as Record<
  string,
  ComponentType
>;

/** One for each lesson, clear of the red and green that mean wrong and right. */
const HUES = [262, 295, 235, 325, 205, 278, 55, 248];

function icon(name: string): string {
  const Icon = ICONS[`${name}Regular`];
  if (!Icon) throw new Error(`Fluent has no icon ${name}.`);
  return renderToStaticMarkup(createElement(Icon));
}

function plain(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
}

function stage(index: number, step: number): string {
  return index === step ? 'now' : index < step ? 'past' : 'later';
}

function points(kind: string, all: Point[], step: number): string {
  const cards = all.map(
    (point, index) => `<div class="card ${stage(index, step)}">
      <div class="badge">${icon(point.icon)}</div>
      ${kind === 'steps' ? `<div class="number">${index + 1}</div>` : ''}
      <h3>${plain(point.title)}</h3><p>${plain(point.text)}</p></div>`,
  );
  const between = kind === 'steps' ? `<div class="arrow">${icon('ChevronRight')}</div>` : '';
  return `<div class="row ${kind}">${cards.join(between)}</div>`;
}

function example(window: string, lines: ExampleLine[], step: number): string {
  const flagged = lines.filter(({ flag }) => flag);
  const rows = lines.map((line) => {
    const number = flagged.indexOf(line) + 1;
    const state = line.flag ? stage(number, step) : 'later';
    const note = `<div class="note"><b>${number}</b>${plain(line.flag?.note ?? '')}</div>`;
    return `<div class="line ${line.look ?? ''} ${state}"><span>${plain(line.text)}</span>${note}</div>`;
  });
  return `<div class="window"><div class="bar"><i></i><i></i><i></i>${plain(window)}</div>${rows.join('')}</div>`;
}

function side({ title, lines }: Side, look: string, mark: string): string {
  const items = lines.map((line) => `<li>${icon(mark)}${plain(line)}</li>`);
  return `<div class="card side ${look}"><h3>${plain(title)}</h3><ul>${items.join('')}</ul></div>`;
}

function pictureOf(scene: Scene, step: number): string {
  if (scene.kind === 'example') return example(scene.window, scene.lines, step);
  if (scene.kind !== 'compare') return points(scene.kind, scene.points, step);
  const avoid = side(scene.avoid, `avoid ${stage(0, step)}`, 'DismissCircle');
  const prefer = side(scene.prefer, `prefer ${stage(1, step)}`, 'CheckmarkCircle');
  return `<div class="row">${avoid}${prefer}</div>`;
}

function contentOf(lesson: Lesson, { scene, step }: Beat, label: string): string {
  if (typeof scene === 'object') {
    return `<main><header><h2>${plain(scene.heading)}</h2><small>${icon(lesson.icon)}${plain(lesson.title)}</small></header>${pictureOf(scene, step)}</main>`;
  }
  const takeaways = lesson.takeaways.map(
    (each) => `<li>${icon('CheckmarkCircle')}${plain(each)}</li>`,
  );
  const words =
    scene === 'opening'
      ? `<small>${label}</small><h1>${plain(lesson.title)}</h1><p>${plain(lesson.summary)}</p>`
      : `<small>Remember</small><ul>${takeaways.join('')}</ul>`;
  return `<main class="cover"><div>${words}</div><div class="emblem">${icon(lesson.icon)}</div></main>`;
}

/** A page of 1280 by 720. With no caption, the picture fills it. */
export function slideOf(lesson: Lesson, beat: Beat): string {
  const index = LESSONS.indexOf(lesson);
  const content = contentOf(lesson, beat, `Lesson ${index + 1} of ${LESSONS.length}`);
  const caption = beat.caption && `<footer>${plain(beat.caption)}</footer>`;
  return `<!doctype html><style>${STYLE}</style><body style="--hue: ${HUES[index]}">${content}${caption}</body>`;
}
