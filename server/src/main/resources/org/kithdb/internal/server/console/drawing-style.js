/**
 * How nodes and edges look, in the colours that the theme gives their container.
 * @param {HTMLElement} container
 * @returns {import('cytoscape').StylesheetJson}
 */
export function drawingStyle(container) {
  const {
    color: ink,
    backgroundColor: ground,
    borderTopColor: line,
    outlineColor: accent,
    fontFamily,
  } = getComputedStyle(container);
  // Text that is too small to read is what makes a large drawing slow.
  const text = {label: 'data(caption)', color: ink, 'font-family': fontFamily, 'min-zoomed-font-size': 7};
  return [
    {
      selector: 'node',
      style: {
        ...text,
        width: 30,
        height: 30,
        'background-color': 'data(colour)',
        'font-size': 13,
        'text-valign': 'bottom',
        'text-margin-y': 4,
        'text-wrap': 'ellipsis',
        'text-max-width': '130px',
        'text-outline-color': ground,
        'text-outline-width': 2,
      },
    },
    {
      selector: 'edge',
      style: {
        ...text,
        width: 1.5,
        'curve-style': 'bezier',
        'control-point-step-size': 36,
        'line-color': line,
        'target-arrow-color': line,
        'target-arrow-shape': 'triangle',
        'font-size': 10,
        'text-rotation': 'autorotate',
        'text-background-color': ground,
        'text-background-opacity': 1,
        'text-background-padding': '1px',
      },
    },
    {selector: 'edge[?undirected]', style: {'target-arrow-shape': 'none'}},
    {selector: 'node:selected', style: {'border-width': 4, 'border-color': ink}},
    {selector: 'edge:selected', style: {width: 3, 'line-color': accent, 'target-arrow-color': accent}},
  ];
}
