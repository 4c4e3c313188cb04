// The variables after one step of a call, as the machine held them.

import { grouped, make } from "./dom.js";

/**
 * The rows of a description list: the running call, the globals, and then the callers.
 * @param {CallView} call @param {number} index among its steps
 */
export function variableRows({ steps, after_steps }, index) {
  const step = steps[index];
  const [globals, ...calls] = after_steps.stacks[index].map((number) => after_steps.scopes[number]);
  const [running, ...callers] = calls.reverse();
  const changed = new Set(step.values.map(([name]) => name));
  const locals = new Set(running.values.map((number) => after_steps.bindings[number][0]));

  /** @param {StoredScope} scope @param {string} heading @param {(name: string) => boolean} isNew */
  const section = ({ values, omitted }, heading, isNew) => [
    ...(heading ? [make("dt", heading, "heading")] : []),
    ...values.flatMap((number) => {
      const [name, value] = after_steps.bindings[number];
      return [make("dt", name), make("dd", value, isNew(name) ? "now" : "")];
    }),
    ...(omitted > 0 ? [make("dt", `and ${grouped(omitted)} more`, "omitted")] : []),
  ];
  /** @param {string} name */
  const isNewGlobal = (name) => changed.has(locals.has(name) ? `global ${name}` : name);
  return [
    ...section(running, "", (name) => changed.has(name)),
    ...(step.returned ? [make("dt", `${step.function}() gave`), make("dd", step.returned, "now")] : []),
    ...(globals.values.length > 0 ? section(globals, "globals", isNewGlobal) : []),
    ...callers.flatMap((scope) => {
      const place = scope.file ? `${scope.line} of ${scope.file}` : scope.line;
      return section(scope, `${scope.function}(), waiting on line ${place}`, () => false);
    }),
  ];
}

/** The innermost calls in progress, such as `update › aim`. @param {CallView} call @param {number} index */
export function callPath({ after_steps }, index) {
  const calls = after_steps.stacks[index].slice(1).map((number) => after_steps.scopes[number].function);
  return (calls.length > 3 ? ["…", ...calls.slice(-3)] : calls).join(" › ");
}
