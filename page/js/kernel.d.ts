/** The one global that Underpaint adds to each world. It is not enumerable. */
interface Underpaint {
  /** The document or worker had already begun when our scripts first ran in it. */
  late: boolean;
  /** Runs the factory once per document, even across reconnections, and keeps its result as a module. */
  define(name: string, factory: (up: Underpaint) => object): void;
  /** Returns another module of the same world. */
  use<Name extends keyof UnderpaintModules>(name: Name): UnderpaintModules[Name];
  // biome-ignore lint/suspicious/noExplicitAny: a module with no entry in UnderpaintModules is untyped
  use(name: string): any;
  /** Go's entry point: calls "module.method" with the arguments in a JSON array. */
  call(method: string, json: string): unknown;
  /** Calls "module.method" with arguments that are already values. */
  invoke(method: string, args: unknown[]): unknown;
  /** The id by which Go knows a node, or 0 when no one is connected. Ids change on reconnection: do not keep them. */
  idOf(node: Node): number;
  /** The node with that id, or null once it has been collected. */
  node(id: number): Element | null;
}

/** Module types by name. Other declaration files add theirs. */
interface UnderpaintModules {
  bridge: BridgeModule;
  nodes: NodesModule;
  names: NamesModule;
  meanings: MeaningsModule;
}

interface BridgeModule {
  /** Answers the other world's calls to methods that pass the filter. */
  serve(world: "main" | "isolated", allowed: (method: string) => boolean): void;
  /** Calls a method in the other world, synchronously. The first argument and the result may be a node. */
  ask(method: string, args: unknown[]): unknown;
}

/** Isolated world only. */
interface NodesModule {
  idOf(node: Node): number;
  node(id: number): Element | null;
  /** The element with that id; throws if it has left the document. */
  live(id: number): Element;
  /** An element's shadow root, open or closed. */
  shadowOf(element: Element): ShadowRoot | null;
  /** The parent as rendered: through slots and out of shadow roots. */
  parentOf(element: Element): Element | null;
  /** Whether inner is outer or is rendered inside it. */
  within(outer: Element, inner: Element | null): boolean;
  /** querySelectorAll through every shadow root. */
  all(selector: string): Element[];
  /** The innermost element at a point of the frame's viewport. */
  at(x: number, y: number): Element | null;
  /** The innermost focused element. */
  focused(): Element | null;
  /** Whether the element is rendered with a size. */
  shown(element: Element): boolean;
  /** The canvases that share this one's place, itself included, bottom first. */
  stack(canvas: Element): HTMLCanvasElement[];
  /** The size of the content box, before transforms. */
  contentSize(element: Element): { width: number; height: number };
  /** Sends a message to Go's listeners. */
  notify(topic: string, data: unknown): void;
}

/** Isolated world only. */
interface NamesModule {
  /** Runs a reading that does not yield to the page, in which each name is computed once. */
  during(reading: () => void): void;
  /** Its accessible name, or else its tooltip. Never the value of a text field. */
  label(element: Element): string;
  /** The text of its tooltip, or "". */
  tooltip(element: Element): string;
  /** Whether it is a small picture or symbol that only a tooltip or a label explains, as the tools of a toolbar are. */
  isIcon(element: Element): boolean;
  /** The element in a few words, for messages. */
  describe(element: Element | null): string;
  /** The words that the element shows, whatever its label says. */
  words(element: Element): string;
  /** Its ARIA role or kind of field, or "" for an element that has neither. */
  role(element: Element): string;
  /** Whether it holds a password, which is never to be shown. */
  secret(element: Element): boolean;
  /** The child nodes as rendered: those of a shadow root, or those assigned to a slot. */
  children(element: Element): Iterable<Node>;
  /** How its meaning differs from the one that an observation last showed, or "". */
  stale(element: Element): string;
}

interface Meaning {
  role: string;
  name: string;
  /** The words on a button or link, when they are not its name. */
  face: string;
  link: string;
  /** The leading text of its row or dialog. */
  context: string;
  /** Other controls have the same name. */
  repeated: boolean;
}

/** Isolated world only. */
interface MeaningsModule {
  of(element: Element, repeated: boolean): Meaning;
  /** Records the meanings that an observation has shown. */
  remember(entries: { id: number; meaning: Meaning | null }[]): void;
  stale(element: Element): string;
}

declare var __underpaint: Underpaint;
