interface UnderpaintModules {
  selectors: SelectorsModule;
  wording: WordingModule;
  looks: LooksModule;
  handles: HandlesModule;
}

interface HandlesModule {
  /** The id of what a native or an ARIA slider runs along, which may be the slider itself, or 0. */
  trackOf(id: number): number;
  /** The handle of a plain element that is a slider's track, or null for any other element. */
  of(track: Element): Element | null;
}

/** Event types with a listener, by element id. */
type Heard = Record<number, string[] | undefined>;

interface SelectorsModule {
  /** A selector that matches this element alone, and is likely to after a reload. */
  of(element: Element): string;
  /** The elements that a selector matches. " >>> " steps into a shadow root. Throws on a malformed one. */
  match(selector: string): Element[];
}

interface WordingModule {
  /** What a person reads on the element or in its tooltip. */
  name(element: Element): string;
  /** What the page's author called the element in its attributes. */
  code(element: Element): string;
  /** The same for the icons in it. */
  icons(element: Element): string;
  /** The text in an element, less that of its fields. */
  text(element: Element): string;
  /** What is said around a control, nearest first, up to the ancestor that holds the surface. */
  captions(cell: Element, holdsControl: (element: Element) => boolean, surface: Element | null): string[];
}

interface LooksModule {
  /** A CSS colour as #rrggbb, or "" when it is not one or is mostly transparent. */
  hex(css: string | null | undefined): string;
  /** The element's background as #rrggbb, or "". */
  background(element: Element): string;
  /** The colour and thickness of the mark that a control shows, such as a dot. */
  mark(element: Element): { color: string; size: number };
  /** The colour that the element's attributes or name state. */
  statedColor(element: Element, name: string): string;
  /** Text that is equal for controls that show the same icon. */
  shape(element: Element): string;
  /** Whether the element is marked as the current choice, or null when it does not say. */
  chosen(element: Element): boolean | null;
  /** Whether a person can see the element, once it is scrolled to. */
  visible(element: Element): boolean;
}
