// What the console's parts hand to each other.

/** Content of an element. A string is always text. */
type Child = Node | string | false | null | undefined | Child[];

type Attributes = Record<string, string | number | boolean | undefined | ((event: Event) => void)>;

type Query = Record<string, string | number | undefined>;

type Tone = "good" | "warn" | "bad" | "plain" | Api.Policy;

/** What the address says. Without an account, the operator sees all of them. */
interface Route {
  page: string;
  account: string | undefined;
  query: Record<string, string | undefined>;
}

interface Column<Row> {
  title: string;
  cell: (row: Row) => Child;
  kind?: "number" | "actions" | "wide";
}

interface Series {
  name: string;
  /** A class of chart.css. */
  color: string;
  values: (number | undefined)[];
  /** A bound is a dashed line that may lie above the chart. Stacked areas add up. */
  shape: "line" | "stacked" | "bound";
}

interface Field {
  name: string;
  label: string;
  type?: "text" | "password" | "integer" | "decimal" | "lines" | "checkbox" | "datetime-local";
  /** Value and label of each choice. */
  choices?: Record<string, string>;
  value?: string | number | boolean;
  placeholder?: string;
  hint?: string;
  required?: boolean;
  readonly?: boolean;
  wide?: boolean;
}

/** A filled-in form. What was left empty is undefined. */
interface Values {
  text(name: string): string | undefined;
  /** With its leading and trailing white space. */
  verbatim(name: string): string | undefined;
  number(name: string): number | undefined;
  flag(name: string): boolean;
}

interface FormSpec {
  title: string;
  intro?: Child;
  fields: (Field | false)[];
  submit: string;
  dangerous?: boolean;
  /** Answers with a sentence that says what was done. */
  action: (values: Values, report: (progress: string) => void) => Promise<string>;
}
