/** One line of an observation, as the page reports it. */
interface OutlineItem {
  /** The element's id. A text has the id of its block, and its place in that block as `part`. */
  id: number;
  part?: number;
  /** For a text, the id of the SVG drawing that it is part of. */
  drawing?: number;
  /** Whether the item gets a ref. */
  target?: boolean;
  role: string;
  name: string;
  value?: string;
  states?: string[];
  rules?: string[];
  options?: string[];
  /** For a form, the ids of the fields that block it. */
  blockers?: number[];
  depth: number;
  /** How far it is outside what the viewport shows, in pixels. */
  distance: number;
  meaning?: Meaning;
}

type ControlDetails = Pick<OutlineItem, "role" | "name" | "value" | "states" | "rules" | "options" | "blockers">;

interface UnderpaintModules {
  controls: {
    /** The role under which an element is listed as a control, or "". */
    roleOf(element: Element, style: CSSStyleDeclaration, inPointer: boolean): string;
    /** The field that a label stands in for, because the field itself cannot be seen. */
    hiddenField(element: Element): HTMLInputElement | null;
    read(element: Element, role: string): ControlDetails;
    readForm(form: HTMLFormElement): ControlDetails;
    /** Where a scroll container stands, in words, or "" when it has nowhere to go. */
    position(element: Element): string;
  };
}
