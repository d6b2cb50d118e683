# Settings for `kith serve DB --config FILE`, each at its default. Any may be left out.
# A relative path starts from this file's folder. Options on the command line win.

# Any address but loopback needs users: see `kith user add --help`. 0.0.0.0 is every address.
host: localhost
# For RPC and HTTP alike. 0 takes a free port.
port: 7474
# For Bolt drivers. 0 takes a free port, which is the default if port is 0. off serves no Bolt.
#boltPort: 7687

# With these, every connection must use TLS. Both are PEM; the key is unencrypted PKCS #8.
#tls:
#  certificate: certificate.pem
#  key: key.pem

# These two make the server a member of a cluster: its name, and where the members reach each other.
#member: a
#cluster: a=localhost:7700,b=localhost:7701,c=localhost:7702
# Members beyond loopback need mutual TLS: this one's certificate and key, and the cluster's authority.
#clusterTls:
#  certificate: a.pem
#  key: a-key.pem
#  trusted: authority.pem
# Where to listen for members, and the host to name to clients. Default: as this member's address.
#clusterListen: 0.0.0.0:7700
#advertisedHost: localhost

# A folder of jars with more procedures.
#plugins: plugins
# The folder under which an admin may take backups.
#backups: backups
# The folder whose files LOAD CSV may read, and the hosts whose URLs it may. By default, none.
#imports: imports
#importHosts: example.org, localhost:8080

# Sizes take K, M, G or T, in powers of 1024. Times take ms, s, m or h.
limits:
  #requestBytes: 16M    # The largest request. Default: at most a sixteenth of the Java heap
  #resultBytes: 64M     # The largest result that does not stream. Default: at most an eighth of the heap
  #bufferBytes: 512M    # All large requests and results in transit. Default: at most a quarter
  #queryBytes: 1G       # One Cypher statement's memory. Default: a quarter of the Java heap
  connections: 4096
  callsInFlight: 16384  # Calls that run or wait
  transactions: 256     # Open transactions, and as many streaming reads outside them
  queryTime: 1m         # How long a call may wait and run
  transactionTime: 1m   # How long a transaction may stay open
  stallTime: 30s        # How long a request may stay half sent, or results unread
