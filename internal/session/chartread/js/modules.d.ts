interface UnderpaintModules {
  loading: LoadingModule;
  scrolling: ScrollingModule;
}

interface LoadingModule {
  /** Every element, through open shadow roots, but for the insides of SVG drawings. */
  elements(): Element[];
  /** Whether an element is empty room for a chart, or says that something is loading. */
  awaitsContent(element: Element): boolean;
  /** Makes the timers that are set from here on count for a while. */
  expect(): void;
  /** A number that changes when a request or a timer begins. */
  started(): number;
  /** The `activity` of wait.go. */
  state(): object;
}

interface ScrollingModule {
  /** Whether an element is out of view and may draw once it is seen. */
  lazy(element: Element): boolean;
  save(): void;
  restore(): void;
  /** Scrolls to the next lazy element, if there is one. `inner` says that a container other than the document moved. */
  next(): Promise<{ reacted: boolean; inner: boolean } | null>;
}
