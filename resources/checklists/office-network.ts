import type { Template } from './template.ts';

export const officeNetwork: Template = {
  name: 'Office network',
  summary: 'One site’s router, firewall, Wi-Fi and connected equipment.',
  link: 'https://www.ncsc.gov.uk/collection/10-steps/architecture-and-configuration',
  items: [
    {
      key: 'default-passwords',
      priority: 1,
      title: 'Change default passwords on equipment',
      question:
        'Has the factory password been changed on every router, switch, access point, printer and camera?',
      why: 'Factory passwords are published, and tried automatically.',
      where: 'Each device’s admin page. Compare it with the label and the manual.',
    },
    {
      key: 'remote-admin',
      priority: 1,
      title: 'Close admin pages to the internet',
      question: 'Are the admin pages of the router and firewall closed to the internet?',
      why: 'Exposed admin pages are attacked within hours of a flaw being published.',
      where: 'The router’s remote management or WAN access settings.',
    },
    {
      key: 'inbound',
      priority: 1,
      title: 'Block inbound connections',
      question:
        'Is inbound traffic blocked by default, with no forwarding to remote desktop, file shares or cameras?',
      why: 'These services are a usual way in for ransomware.',
      where: 'The firewall’s inbound rules and port forwarding list, for IPv6 too.',
    },
    {
      key: 'firmware',
      priority: 1,
      title: 'Update network equipment',
      question:
        'Are the firewall, router and VPN still supported, and patched within 14 days of a security fix?',
      why: 'They face the internet, so their flaws are exploited first.',
      where: 'Each device’s firmware page, against its maker’s advisories and end-of-life list.',
    },
    {
      key: 'vpn-mfa',
      priority: 1,
      title: 'Require MFA for remote access',
      question: 'Does remote access to the office need a second factor?',
      why: 'One stolen password otherwise puts an attacker on your network.',
      where: 'The VPN’s authentication settings. Check its local accounts too.',
    },
    {
      key: 'wifi-encryption',
      priority: 2,
      title: 'Encrypt the Wi-Fi',
      question: 'Does staff Wi-Fi use WPA3, or WPA2 with AES, with WPS off?',
      why: 'Older encryption and WPS can be broken from the street.',
      where: 'The wireless security settings of each network name.',
    },
    {
      key: 'wifi-leavers',
      priority: 2,
      title: 'Keep leavers off the Wi-Fi',
      question:
        'Does each person have their own Wi-Fi sign-in, or is the shared key changed when someone leaves?',
      why: 'A leaver’s phone remembers the key.',
      where: 'The wireless authentication settings, and when the key last changed.',
    },
    {
      key: 'guests',
      priority: 2,
      title: 'Separate guests',
      question: 'Are visitors on a network that cannot reach your own devices?',
      why: 'You cannot know what is running on a visitor’s laptop.',
      where: 'The guest network’s isolation settings. From it, try to open an office printer.',
    },
    {
      key: 'segments',
      priority: 2,
      title: 'Separate printers, cameras and smart devices',
      question:
        'Are printers, cameras and smart devices on a network apart from computers and servers?',
      why: 'They are seldom patched, and make a quiet foothold.',
      where: 'The VLANs on the switches, and the firewall’s rules between them.',
    },
    {
      key: 'upnp',
      priority: 2,
      title: 'Turn off UPnP',
      question: 'Is UPnP off on the router?',
      why: 'It lets any device open a port to the internet without asking.',
      where: 'The router’s NAT or advanced settings.',
    },
    {
      key: 'physical',
      priority: 3,
      title: 'Lock up network equipment',
      question: 'Is network equipment locked away, and are sockets in public areas switched off?',
      why: 'A cable or a reset button bypasses every password.',
      where: 'Walk round the cabinet, reception and meeting rooms.',
    },
    {
      key: 'dns-filter',
      priority: 3,
      title: 'Filter malicious domains',
      question: 'Does the network’s DNS resolver block known malicious domains?',
      why: 'It stops many phishing links and malware before they connect.',
      where: 'The DNS servers that the router’s DHCP hands out.',
    },
    {
      key: 'inventory',
      priority: 3,
      title: 'Know what is connected',
      question: 'Can you account for every device on the network?',
      why: 'Nobody patches a device that nobody knows of.',
      where: 'The router’s list of clients, against your own inventory.',
    },
    {
      key: 'config-backup',
      priority: 3,
      title: 'Back up network settings',
      question:
        'Is there a current copy of the firewall’s and switches’ settings, kept somewhere safe?',
      why: 'Rules that are rebuilt in a hurry tend to be left open.',
      where: 'Each device’s backup or export page.',
    },
  ],
};
