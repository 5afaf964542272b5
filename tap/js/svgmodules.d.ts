/** The modules that read inline SVG as one more source of a display list. */
interface UnderpaintModules {
  "tap.svgshapes": Tap.SvgShapes;
  "tap.svgtext": Tap.SvgText;
  "tap.svgpaint": Tap.SvgPaint;
}

declare namespace Tap {
  interface SvgShapes {
    path(element: SVGGeometryElement, style: CSSStyleDeclaration, m: Matrix): Path;
    /** False for a lone straight line, whose fill paints nothing. */
    hasArea(path: Path): boolean;
    /** An element's own transform attribute. */
    transform(element: SVGGraphicsElement | SVGClipPathElement): Matrix;
    numbers(matrix: DOMMatrix | null): Matrix;
  }

  /** Characters in one style that follow one another on a baseline, in the coordinates of their text element. */
  interface SvgRun {
    owner: Element;
    style: CSSStyleDeclaration;
    text: string;
    from: DOMPoint;
    to: DOMPoint;
  }

  interface SvgText {
    /** Each line's `matrix` moves the origin to its anchor. */
    lines(element: SVGTextElement): {
      style: CSSStyleDeclaration;
      text: string;
      length: number;
      matrix: Matrix;
      align: string;
      baseline: string;
    }[];
  }

  interface SvgPaint {
    /** `fromScreen` maps the viewport's coordinates to the scene's. */
    paint(scene: Scene, root: SVGSVGElement, fromScreen: Matrix): void;
  }
}
