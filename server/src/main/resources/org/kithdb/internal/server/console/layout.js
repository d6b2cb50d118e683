import {forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY} from 'd3-force';

/** @typedef {import('d3-force').SimulationNodeDatum & {id: string}} Body */

/** The simulation gives way to input after this long. */
const SLICE_MILLIS = 12;

/**
 * Moves the bodies that are not fixed to where their forces balance.
 * @param {Body[]} bodies
 * @param {{source: string, target: string}[]} links
 * @param {number} linkLength
 * @param {() => boolean} isWanted
 */
export async function settle(bodies, links, linkLength, isWanted) {
  const ticks = bodies.length > 500 ? 100 : 300;
  const simulation = forceSimulation(bodies).stop();
  simulation
    .alphaDecay(1 - simulation.alphaMin() ** (1 / ticks))
    .force(
      'links',
      forceLink(links.filter(link => link.source !== link.target))
        .id(body => /** @type {Body} */ (body).id)
        .distance(linkLength),
    )
    .force('repulsion', forceManyBody().strength(-4 * linkLength))
    .force('overlap', forceCollide(linkLength / 3))
    // Screens are wider than they are high.
    .force('x', forceX().strength(0.03))
    .force('y', forceY().strength(0.08));
  for (let tick = 0; tick < ticks && isWanted(); ) {
    for (const end = performance.now() + SLICE_MILLIS; tick < ticks && performance.now() < end; tick++)
      simulation.tick();
    await new Promise(resume => setTimeout(resume));
  }
}
