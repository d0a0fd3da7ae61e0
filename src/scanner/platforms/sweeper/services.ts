export const DATABASE_PORTS: Readonly<Record<number, string>> = {
  1433: 'SQL Server',
  3306: 'MySQL',
  5432: 'PostgreSQL',
  6379: 'Redis',
  9200: 'Elasticsearch',
  11211: 'Memcached',
  27017: 'MongoDB',
};

const ADMIN_PORTS: Readonly<Record<number, string>> = {
  23: 'Telnet',
  445: 'SMB',
  2375: 'Docker',
  3389: 'Remote Desktop',
  5900: 'VNC',
};

export const SERVICES = { ...DATABASE_PORTS, ...ADMIN_PORTS };

export function describePort(port: number): string {
  return port in SERVICES ? `${port} (${SERVICES[port]})` : String(port);
}
