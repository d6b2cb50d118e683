// Further queries in the groups of everyday.cypher, and under its rules, but with other shapes.

// neighbourhood/contacts-by-segment
MATCH (:Customer {id: $influencer})-[:FOLLOWS]-(contact:Customer)
WITH DISTINCT contact
OPTIONAL MATCH (contact)-[r:REVIEWED]->(:Product)
RETURN contact.segment AS segment, count(DISTINCT contact) AS contacts, count(r) AS reviews
ORDER BY segment;

// neighbourhood/loyal-buyers
MATCH (:Merchant {id: $merchant})-[:SELLS]->(p:Product)<-[b:BOUGHT]-(c:Customer)
WITH c, count(*) AS orders, collect(DISTINCT p.sku) AS skus, min(b.day) AS since, max(b.day) AS latest
WHERE orders >= 2
RETURN c.id AS id, orders, size(skus) AS products, since, latest
ORDER BY orders DESC, id LIMIT 20;
// for neug
// NeuG has no size().
MATCH (:Merchant {id: $merchant})-[:SELLS]->(p:Product)<-[b:BOUGHT]-(c:Customer)
WITH c, count(*) AS orders, count(DISTINCT p.sku) AS products, min(b.day) AS since, max(b.day) AS latest
WHERE orders >= 2
RETURN c.id AS id, orders, products, since, latest
ORDER BY orders DESC, id LIMIT 20;

// neighbourhood/payees-home-countries
MATCH (:Account {id: $account})-[:TRANSFER]->(:Account)<-[:OWNS]-(owner:Customer)
WITH DISTINCT owner
MATCH (owner)-[:FOLLOWS]->(:Customer)-[:LIVES_IN]->(city:City)
RETURN city.country AS country, count(*) AS follows, max(city.population) AS largest
ORDER BY follows DESC, country;

// neighbourhood/buyers-who-stayed-silent
MATCH (p:Product {sku: $product})<-[:BOUGHT]-(c:Customer)
WHERE NOT EXISTS { MATCH (c)-[:REVIEWED]->(:Product) }
WITH DISTINCT c
MATCH (c)-[b:BOUGHT]->(:Product)
RETURN b.channel AS channel, count(*) AS orders, avg(b.paid) AS paid
ORDER BY channel;

// neighbourhood/locals-of-any-kind
MATCH (:City {id: $city})<-[:LIVES_IN|BASED_IN]-(local)-[:BOUGHT|SELLS]->(p:Product)
WHERE local:Customer OR local:Merchant
RETURN p.brand AS brand, count(*) AS links, min(p.price) AS cheapest
ORDER BY links DESC, brand LIMIT 10;
// for ladybug neug
MATCH (:City {id: $city})<-[:LIVES_IN|BASED_IN]-(local:Customer:Merchant)-[:BOUGHT|SELLS]->(p:Product)
RETURN p.brand AS brand, count(*) AS links, min(p.price) AS cheapest
ORDER BY links DESC, brand LIMIT 10;

// scan/transfers-by-size
MATCH (:Account)-[t:TRANSFER]->(:Account)
WITH CASE WHEN t.amount < 50.0 THEN 'small' WHEN t.amount < 1000.0 THEN 'medium' ELSE 'large' END AS band,
     t.amount AS amount
RETURN band, count(*) AS transfers, min(amount) AS least, max(amount) AS most, avg(amount) AS mean
ORDER BY band;

// scan/addresses-by-prefix
MATCH (c:Customer)
WHERE c.email STARTS WITH 'ka' AND (c.email ENDS WITH 'corp.example' OR c.segment IN ['business', 'premium'])
RETURN c.id AS id, c.email AS email
ORDER BY email, id SKIP 5 LIMIT 25;

// scan/orders-per-customer
MATCH (c:Customer)-[b:BOUGHT]->(:Product)
WHERE b.channel IN ['app', 'phone']
WITH c, count(*) AS orders
RETURN orders, count(*) AS customers
ORDER BY orders LIMIT 30;

// scan/divisive-products
MATCH (:Customer)-[r:REVIEWED]->(p:Product)
WITH p, count(*) AS reviews, sum(CASE WHEN r.stars <= 2 THEN 1 ELSE 0 END) AS bad, max(r.stars) AS best
WHERE reviews >= 10 AND best = 5
RETURN p.sku AS sku, reviews, bad
ORDER BY bad DESC, sku LIMIT 15;

// scan/dearer-than-average
MATCH (p:Product)
WITH avg(p.price) AS mean
MATCH (q:Product)
WHERE q.price > 2.0 * mean AND q.name CONTAINS $noun
RETURN q.brand AS brand, count(*) AS products, max(q.price) AS dearest
ORDER BY products DESC, brand LIMIT 10;

// joins/trade-between-countries
MATCH (home:City)<-[:LIVES_IN]-(:Customer)-[b:BOUGHT]->(:Product)<-[:SELLS]-(:Merchant)-[:BASED_IN]->(shop:City)
WHERE b.day >= date('2025-07-01') AND home.country <> shop.country
RETURN shop.country AS seller, home.country AS buyer, sum(b.quantity) AS units
ORDER BY units DESC, seller, buyer LIMIT 20;
// for ladybug
// LadybugDB gives other sums for the single pattern.
MATCH (home:City)<-[:LIVES_IN]-(:Customer)-[b:BOUGHT]->(p:Product)
WHERE b.day >= date('2025-07-01')
WITH home, b, p
MATCH (p)<-[:SELLS]-(:Merchant)-[:BASED_IN]->(shop:City)
WHERE home.country <> shop.country
RETURN shop.country AS seller, home.country AS buyer, sum(b.quantity) AS units
ORDER BY units DESC, seller, buyer LIMIT 20;

// joins/namesakes-in-town
MATCH (a:Customer)-[:LIVES_IN]->(city:City {country: $country})<-[:LIVES_IN]-(b:Customer)
WHERE a.lastName = b.lastName AND a.id < b.id
RETURN city.id AS town, count(*) AS pairs
ORDER BY pairs DESC, town LIMIT 10;

// joins/followers-of-the-flagged
MATCH (c:Customer)
WHERE c.segment IN ['student', 'business']
  AND EXISTS { MATCH (c)-[:FOLLOWS]->(:Customer)-[:OWNS]->(a:Account) WHERE a.status = 'flagged' }
RETURN c.segment AS segment, count(*) AS customers, min(c.joined) AS earliest
ORDER BY segment;

// joins/best-sellers-and-their-reviews
MATCH (:Customer)-[b:BOUGHT]->(p:Product)
WHERE b.day >= date('2025-01-01')
WITH p, sum(b.quantity) AS units
ORDER BY units DESC, p.sku LIMIT 100
MATCH (p)<-[:SELLS]-(m:Merchant)
OPTIONAL MATCH (p)<-[r:REVIEWED]-(:Customer)
WHERE r.stars = 1
RETURN p.sku AS sku, m.name AS merchant, units, count(r) AS complaints
ORDER BY complaints DESC, sku LIMIT 20;

// joins/currency-exchanges
MATCH (payer:Customer)-[:OWNS]->(a:Account)-[t:TRANSFER]->(b:Account)
WHERE a.currency <> b.currency AND t.method IN ['wire', 'cheque'] AND payer.age >= 50
RETURN a.currency AS sold, b.currency AS bought, count(DISTINCT payer) AS payers, avg(t.amount) AS mean
ORDER BY payers DESC, sold, bought LIMIT 15;

// cycles/mutual-follows
MATCH (a:Customer)-[f:FOLLOWS]->(b:Customer)-[g:FOLLOWS]->(a)
WHERE f.since < g.since
RETURN a.segment AS segment, count(*) AS followedBack, max(g.since) AS latest
ORDER BY segment;

// cycles/triangles-around-an-account
MATCH (a:Account {id: $account})-[:TRANSFER]-(b:Account)-[:TRANSFER]-(c:Account)-[:TRANSFER]-(a)
WHERE b.id < c.id
RETURN b.id AS id, count(*) AS triangles
ORDER BY triangles DESC, id LIMIT 10;
// for neug
// NeuG miscounts the closed pattern.
MATCH (a:Account {id: $account})-[:TRANSFER]-(b:Account)-[:TRANSFER]-(c:Account)-[:TRANSFER]-(back:Account)
WHERE back.id = $account AND b.id < c.id
RETURN b.id AS id, count(*) AS triangles
ORDER BY triangles DESC, id LIMIT 10;

// cycles/paying-a-friend
MATCH (payer:Customer)-[:OWNS]->(:Account)-[t:TRANSFER]->(:Account)<-[:OWNS]-(payee:Customer)<-[:FOLLOWS]-(payer)
WHERE t.amount > 500.0
RETURN t.method AS method, count(*) AS transfers, max(t.amount) AS largest
ORDER BY method;

// cycles/shopping-in-town
MATCH (city:City)<-[:LIVES_IN]-(c:Customer)-[b:BOUGHT]->(:Product)<-[:SELLS]-(:Merchant)-[:BASED_IN]->(city)
WHERE c.segment <> 'standard'
RETURN city.id AS id, count(*) AS orders, sum(b.paid) AS revenue
ORDER BY orders DESC, id LIMIT 10;
// for neug
// NeuG cannot compile the closed pattern.
MATCH (city:City)<-[:LIVES_IN]-(c:Customer)-[b:BOUGHT]->(:Product)<-[:SELLS]-(:Merchant)-[:BASED_IN]->(shop:City)
WHERE c.segment <> 'standard' AND shop.id = city.id
RETURN city.id AS id, count(*) AS orders, sum(b.paid) AS revenue
ORDER BY orders DESC, id LIMIT 10;

// cycles/referred-to-the-same-product
MATCH (a:Customer)-[:REFERRED]->(b:Customer), (a)-[x:BOUGHT]->(p:Product), (b)-[y:BOUGHT]->(p)
RETURN CASE WHEN x.day < y.day THEN 'referrer' ELSE 'newcomer' END AS earlier, count(*) AS pairs
ORDER BY earlier;
// for ladybug
// LadybugDB miscounts the closed pattern.
MATCH (a:Customer)-[:REFERRED]->(b:Customer), (a)-[x:BOUGHT]->(p:Product), (b)-[y:BOUGHT]->(q:Product)
WHERE p.sku = q.sku
RETURN CASE WHEN x.day < y.day THEN 'referrer' ELSE 'newcomer' END AS earlier, count(*) AS pairs
ORDER BY earlier;

// paths/handshakes-between-strangers
MATCH p = shortestPath((a:Customer {id: $influencer})-[:FOLLOWS*1..8]-(b:Customer {id: $stranger}))
RETURN length(p) AS hops;
// for ladybug neug
MATCH (a:Customer {id: $influencer})-[p:FOLLOWS* SHORTEST 1..8]-(b:Customer {id: $stranger})
RETURN length(p) AS hops;

// paths/money-from-upstream
MATCH (:Account {id: $account})<-[:TRANSFER*1..3]-(source:Account)
WHERE source.id <> $account
WITH DISTINCT source
RETURN source.currency AS currency, count(*) AS accounts, max(source.balance) AS richest
ORDER BY currency;

// paths/departments-of-a-merchant
MATCH (:Merchant {id: $merchant})-[:SELLS]->(p:Product)-[:IN_CATEGORY]->(:Category)-[:SUBCATEGORY_OF*1..15]->(top:Category)
WHERE NOT EXISTS { MATCH (top)-[:SUBCATEGORY_OF]->(:Category) }
RETURN top.id AS id, count(*) AS products, avg(p.price) AS price
ORDER BY id;

// paths/spending-of-referrals
MATCH (:Customer {id: $referrer})-[:REFERRED*2..5]->(c:Customer)
OPTIONAL MATCH (c)-[b:BOUGHT]->(:Product)
WHERE b.quantity > 1
RETURN c.segment AS segment, count(DISTINCT c) AS customers, count(b) AS orders
ORDER BY segment;

// paths/within-two-of-either-kind
MATCH (:Customer {id: $customer})-[:FOLLOWS|REFERRED*1..2]-(other:Customer)
WHERE other.id <> $customer AND other.lastName STARTS WITH 'Ka'
RETURN DISTINCT other.id AS id, other.lastName AS name
ORDER BY name, id LIMIT 20;
