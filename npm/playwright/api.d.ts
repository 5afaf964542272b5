import type { test as base, Expect, ExpectMatcherState, MatcherReturnType, Page } from "@playwright/test";

/** A place in CSS pixels from the top left of a canvas. */
export type Point = { x: number; y: number } | readonly [number, number];
export type Box = { x: number; y: number; width: number; height: number };
export type Modifier = "Alt" | "Control" | "ControlOrMeta" | "Meta" | "Shift";

export interface Timeout {
  /** How long to keep trying, in milliseconds; 0 for no limit. */
  timeout?: number;
}
export interface PointerOptions extends Timeout {
  modifiers?: Modifier[];
}
export interface ClickOptions extends PointerOptions {
  button?: "left" | "middle" | "right";
  clickCount?: number;
}
export interface StrokeOptions extends Timeout {
  /** The ink that the stroke should leave, where it is known. These set nothing in the app. */
  color?: string;
  width?: number;
  /** How much further than usual the ink may stray, in pixels. */
  tolerance?: number;
}
export interface PaintOptions {
  style?: string;
  /** Budgets. */
  strokes?: number;
  colors?: number;
  seconds?: number;
  /** Presses the app's clear control first. */
  clear?: boolean;
  /** A profile's file, in place of finding the app's tools. */
  profile?: string;
}
export interface Painting {
  planned: number;
  verified: number;
  redundant: number;
  failed: number;
  /** Likeness to the picture, in decibels. */
  psnr: number;
  region: Box;
  warnings?: string[];
}

export interface ChartPoint {
  /** A category, a number or an ISO 8601 date; null where the chart does not say. */
  x: string | number | null;
  y: number | null;
  /** How far y may lie from the value that was drawn. */
  tolerance: number;
  x_tolerance?: number;
  printed?: boolean;
  open?: number;
  high?: number;
  low?: number;
  share?: number;
  position: [number, number];
}
export interface Axis {
  scale: string;
  title?: string;
  unit?: string;
}
export interface Chart {
  kind: string;
  title?: string;
  panel?: string;
  /** False if something was left unread or is uncertain; notes says what. */
  complete: boolean;
  notes?: string[];
  stacked?: boolean;
  x_axis: Axis;
  y_axis: Axis;
  y2_axis?: Axis;
  series: { name: string; color: string; kind: string; axis?: "y" | "y2"; points: ChartPoint[] }[];
}

export interface SceneObject {
  name: string;
  /** Unique on its canvas. getByName takes it. */
  path: string;
  type: string;
  color?: string;
  text?: string;
  /** The click point, in the canvas. */
  x: number;
  y: number;
  box?: Box;
  visibility: "visible" | "partly hidden" | "hidden" | "off screen" | "invisible" | "unknown";
  hidden_by?: string;
}
export interface Scene {
  engine: string;
  status: string;
  note?: string;
  width: number;
  height: number;
  objects: SceneObject[];
  links?: { from: string; to: string }[];
}

/** A text or an object on a canvas. It is looked for afresh at each use, and several matches are an error. */
export interface CanvasLocator {
  click(options?: ClickOptions): Promise<void>;
  dblclick(options?: Omit<ClickOptions, "clickCount">): Promise<void>;
  hover(options?: PointerOptions): Promise<void>;
  dragTo(target: CanvasLocator | { by: Point }, options?: PointerOptions): Promise<void>;
  /** The box in the viewport, as page.mouse takes it, or null for an object that does not show. */
  boundingBox(options?: Timeout): Promise<Box | null>;
}

/** What a page draws on its canvases, in every frame. */
export interface Canvas {
  /** Only the canvas that a CSS selector matches, or those inside that element. */
  locator(selector: string): Canvas;
  /** The canvases of another page, such as a pop-up. */
  on(page: Page): Canvas;
  getByText(text: string): CanvasLocator;
  /** An object by its name or path in scene(), such as "red circle" or "robot/head". */
  getByName(name: string): CanvasLocator;
  /** Draws one stroke, and fails unless its ink is there. */
  stroke(path: readonly Point[], options?: StrokeOptions): Promise<"verified" | "redundant">;
  /** Paints a picture, SVG or plan file with the app's own tools, and fails unless every stroke held. */
  paint(subject: string | { svg: string } | { text: string }, options?: PaintOptions): Promise<Painting>;
  /** Waits for at least one chart. */
  charts(options?: Timeout): Promise<Chart[]>;
  /** Waits for at least one object, and returns a scene for each canvas. */
  scene(options?: Timeout): Promise<Scene[]>;
  /** The page and its canvases as text. */
  observe(): Promise<string>;
}

export interface TextOptions extends Timeout {
  ignoreCase?: boolean;
}
/** All of a series' values in order, or some of them by their x. */
export type ChartValues = readonly number[] | Readonly<Record<string, number>>;
export interface ChartValueOptions extends Timeout {
  /** A chart's title, panel or index, and a series' name or index, where there are several. */
  chart?: string | number;
  series?: string | number;
  /** Added to each point's own tolerance. */
  tolerance?: number;
  /** Compares the values also when the reading is incomplete. */
  incomplete?: boolean;
}

type Matcher<Receiver, Args extends unknown[]> = (
  this: ExpectMatcherState,
  receiver: Receiver,
  ...args: Args
) => Promise<MatcherReturnType>;

export const test: ReturnType<typeof base.extend<{ canvas: Canvas }>>;

export const expect: Expect<{
  toBeVisible: Matcher<CanvasLocator, [options?: Timeout]>;
  toBeHidden: Matcher<CanvasLocator, [options?: Timeout]>;
  toHaveText: Matcher<CanvasLocator | Canvas, [text: string | RegExp, options?: TextOptions]>;
  toContainText: Matcher<CanvasLocator | Canvas, [text: string | RegExp, options?: TextOptions]>;
  toHaveChartValues: Matcher<Canvas, [values: ChartValues, options?: ChartValueOptions]>;
}>;
