/** A cluster of real processes, and the faults of machines and networks. */
package org.kithdb.acid.cluster;
