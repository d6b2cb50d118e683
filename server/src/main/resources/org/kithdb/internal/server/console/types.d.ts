// The shapes of the server's answers, as json.js reads them.

/** A number that keeps its spelling, such as 1.0. */
type RawNumber = {rawJSON: string};
type Value = null | boolean | number | bigint | string | RawNumber | Value[] | {[key: string]: Value};
type Row = Record<string, Value>;
type Id = number | bigint;

type GraphNode = {id: Id; labels: string[]; properties: Row};
type GraphEdge = {id: Id; type: string; source: Id; target: Id; properties: Row};
type GraphPath = {nodes: GraphNode[]; edges: GraphEdge[]};

/** What a drawing starts from. The nodes of `ids` are yet to be read. */
type Seed = {nodes: GraphNode[]; edges: GraphEdge[]; ids: Id[]};

/** Some of a node's edges. */
type Via = {type: string; direction: 'out' | 'in' | 'both'};

type PlanStep = {
  operator: string;
  details: string;
  estimatedRows: number | RawNumber;
  rows: number | null;
  timeMillis: number | RawNumber | null;
  inner: PlanStep[];
};

type Answer = {columns: string[]; rows: Row[]; changes: Record<string, number>; warnings: string[]; plan?: PlanStep[]};

/** A statement, with its parameters as JSON text. */
type Statement = {text: string; parameters: string};

type Typed = {name: string; type: string};
type NodeKind = {label: string; key: string | null; count: number; labels: string[]; properties: Typed[]};
type EdgeKind = {
  type: string;
  source: string | null;
  target: string | null;
  count: number;
  undirected: boolean;
  single: boolean;
  properties: Typed[];
};
type Schema = {
  nodeCount: number;
  edgeCount: number;
  nodes: NodeKind[];
  edges: EdgeKind[];
  unlistedLabels: number;
  unlistedTypes: number;
};

type Parameter = Typed & {optional: boolean; description?: string | null};
type Procedure = {name: string; description: string; writes: boolean; parameters: Parameter[]; columns: Typed[]};

/** The user is null on a server that has no users. */
type Session = {user: string | null; role: 'reader' | 'writer' | 'admin'};

type ImportReport = {
  rows: number;
  key: string | null;
  columns: Typed[];
  remarks: string[];
  sample: {header: string[]; rows: string[][]};
};

/** One of the console's pages. It is told when it comes into sight, and when it leaves. */
type Page = {element: HTMLElement; enter?(): void; leave?(): void};

type Child = Node | string | false | null | undefined;

interface JSON {
  // biome-ignore lint/suspicious/noExplicitAny: as in the declaration that this overloads.
  parse(text: string, reviver: (key: string, value: unknown, context: {source: string}) => unknown): any;
  rawJSON(text: string): RawNumber;
  isRawJSON(value: unknown): value is RawNumber;
}
