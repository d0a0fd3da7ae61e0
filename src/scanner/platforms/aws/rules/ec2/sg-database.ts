import { defineRule } from '../../define.ts';
import { openToInternet, tcpPorts } from './open-ports.ts';

export const ec2SgDatabase = defineRule({
  code: 'aws-ec2-sg-database',
  priority: 1,
  title: 'Close database ports to the internet',
  description:
    'Checks that no security group lets every address reach the ports of SQL Server, Oracle, MySQL, PostgreSQL, Redis, Elasticsearch, Memcached or MongoDB.',
  why: 'Open databases are scanned for, copied and held to ransom, and several of these ask for no password by default.',
  steps: [
    'In EC2, open Security Groups, choose the group and then Edit inbound rules.',
    'Add a rule for the port whose source is the security group of your application servers.',
    'Delete the rule named in the evidence.',
  ],
  guide:
    'Reporting tools and other outside services may connect directly: allow their published addresses first. Change the database’s passwords if it has been open for long.',
  link: 'https://docs.aws.amazon.com/AmazonRDS/latest/UserGuide/Overview.RDSSecurityGroups.html',
  benchmarks: [],
  asset: 'security-group',
  needs: ['securityGroup'],
  ...openToInternet(
    'a database port',
    tcpPorts({
      1433: 'SQL Server',
      1521: 'Oracle',
      3306: 'MySQL',
      5432: 'PostgreSQL',
      6379: 'Redis',
      9200: 'Elasticsearch',
      11211: 'Memcached',
      27017: 'MongoDB',
    }),
  ),
});
