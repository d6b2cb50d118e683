import {box, button, element} from './dom.js';

const SAMPLE = `// Nine cities, their countries, and the railway lines between them.
UNWIND [['Paris', 'France', 2100000], ['Lyon', 'France', 520000], ['Marseille', 'France', 870000],
        ['Lille', 'France', 240000], ['Brussels', 'Belgium', 1200000], ['Amsterdam', 'Netherlands', 930000],
        ['Geneva', 'Switzerland', 200000], ['Turin', 'Italy', 850000], ['Milan', 'Italy', 1400000]] AS row
MERGE (city:City {name: row[0]}) SET city.population = row[2]
MERGE (country:Country {name: row[1]})
MERGE (city)-[located:IN]->(country)
WITH collect(located) AS locations
UNWIND [['Paris', 'Lyon', 430], ['Paris', 'Lille', 225], ['Lille', 'Brussels', 110],
        ['Brussels', 'Amsterdam', 210], ['Lyon', 'Marseille', 320], ['Lyon', 'Geneva', 165],
        ['Lyon', 'Turin', 340], ['Turin', 'Milan', 150], ['Geneva', 'Milan', 370]] AS row
MATCH (a:City {name: row[0]}), (b:City {name: row[1]})
MERGE (a)-[line:RAIL {km: row[2]}]->(b)
RETURN locations, collect(line) AS lines`;

/** What an empty database offers. @param {Session} session @param {(statement: Statement) => unknown} run */
export function welcome({role}, run) {
  const offers = box(
    'bar',
    button('Load a sample graph', () => run({text: SAMPLE, parameters: ''}), {className: 'primary'}),
    element('a', {href: '#import'}, 'Import a CSV file'),
  );
  return element(
    'section',
    {id: 'welcome', className: 'card', hidden: true},
    element('h2', {}, 'This database is empty'),
    role === 'reader' ? 'A user with the role writer can fill it.' : offers,
  );
}
