// Only the numbering of each benchmark is kept here, so that a control with no rule can be listed.
// CIS numbers follow Prowler's compliance files; SCuBA's, CISA's ScubaGear and ScubaGoggles.

export interface Benchmark {
  key: string;
  name: string;
  /** What comes before a control's id among a rule's benchmarks. */
  prefix: string;
  /** By section. `1.2-4` stands for 1.2, 1.3 and 1.4. */
  sections: Record<string, string>;
}

export interface Baseline {
  key: string;
  name: string;
  /** By section: what its ids start with, and their numbers. Those with no version are v1. */
  sections: Record<string, [start: string, numbers: string]>;
}

export const CIS: Benchmark[] = [
  {
    key: 'cis-aws',
    name: 'CIS AWS Foundations 5.0',
    prefix: 'CIS AWS 5.0: ',
    sections: {
      'Identity and Access Management': '1.1-21',
      Storage: '2.1.1-4 2.2.1-4 2.3.1',
      Logging: '3.1-9',
      Monitoring: '4.1-16',
      Networking: '5.1.1-2 5.2-7',
    },
  },
  {
    key: 'cis-azure',
    name: 'CIS Azure Foundations 5.0',
    prefix: 'CIS Azure 5.0: ',
    sections: {
      'Analytics Services': '2.1.1-11',
      'Compute Services': '3.1.1',
      'Identity Services': '5.1.1-3 5.2.1-8 5.3.1-7 5.4-28',
      'Management and Governance Services': '6.1.1.1-10 6.1.2.1-11 6.1.3.1 6.1.4-5 6.2',
      'Networking Services': '7.1-16',
      'Security Services':
        '8.1.1.1 8.1.2.1 8.1.3.1-5 8.1.4.1 8.1.5.1-2 8.1.6.1 8.1.7.1-4 8.1.8.1 8.1.9.1 8.1.10-16 8.2.1 8.3.1-11 8.4.1 8.5',
      'Storage Services': '9.1.1-3 9.2.1-3 9.3.1.1-3 9.3.2.1-3 9.3.3.1 9.3.4-11',
    },
  },
  {
    key: 'cis-azure-2',
    name: 'CIS Azure Foundations 2.1',
    prefix: 'CIS Azure 2.1: ',
    sections: {
      'Identity and Access Management': '1.1.1-4 1.2.1-7 1.3-25',
      'Microsoft Defender': '2.1.1-22 2.2.1',
      'Storage Accounts': '3.1-17',
      'Database Services': '4.1.1-6 4.3.1-8 4.4.1-4 4.5.1-3',
      'Logging and Monitoring': '5.1.1-6 5.2.1-10 5.3.1 5.4-5',
      Networking: '6.1-7',
      'Virtual Machines': '7.1-9',
      'Key Vault': '8.1-8',
      AppService: '9.1-10',
      Miscellaneous: '10.1',
    },
  },
  {
    key: 'cis-gcp',
    name: 'CIS Google Cloud Foundations 4.0',
    prefix: 'CIS GCP 4.0: ',
    sections: {
      'Identity and Access Management': '1.1-17',
      'Logging and Monitoring': '2.1-16',
      Networking: '3.1-10',
      'Virtual Machines': '4.1-12',
      Storage: '5.1-2',
      'Cloud SQL Database Services': '6.1.1-3 6.2.1-8 6.3.1-7 6.4-7',
      BigQuery: '7.1-4',
      Dataproc: '8.1',
    },
  },
  {
    key: 'cis-m365',
    name: 'CIS Microsoft 365 Foundations 6.0',
    prefix: 'CIS Microsoft 365 6.0: ',
    sections: {
      'Microsoft 365 admin center': '1.1.1-4 1.2.1-2 1.3.1-9',
      'Microsoft 365 Defender': '2.1.1-15 2.2.1 2.4.1-4',
      'Microsoft Purview': '3.1.1 3.2.1-2 3.3.1',
      'Microsoft Intune admin center': '4.1-2',
      'Microsoft Entra admin center':
        '5.1.2.1-6 5.1.3.1-2 5.1.4.1-6 5.1.5.1-2 5.1.6.1-3 5.1.8.1 5.2.2.1-12 5.2.3.1-7 5.2.4.1 5.3.1-5',
      'Exchange admin center': '6.1.1-3 6.2.1-3 6.3.1 6.5.1-5',
      'SharePoint admin center': '7.2.1-11 7.3.1-2',
      'Microsoft Teams admin center': '8.1.1-2 8.2.1-4 8.4.1 8.5.1-9 8.6.1',
      'Microsoft Fabric': '9.1.1-12',
    },
  },
  {
    key: 'cis-gws',
    name: 'CIS Google Workspace Foundations 1.3',
    prefix: 'CIS Google Workspace 1.3: ',
    sections: {
      Directory: '1.1.1-3 1.2.1.1',
      Apps: '3.1.1.1.1-3 3.1.1.2.1-2 3.1.1.3.1 3.1.2.1.1.1-6 3.1.2.1.2.1-4 3.1.2.2.1-3 3.1.3.1.1-2 3.1.3.2.1-3 3.1.3.3.1 3.1.3.4.1.1-3 3.1.3.4.2.1-3 3.1.3.4.3.1-5 3.1.3.5.1-4 3.1.3.6.1-2 3.1.3.7.1-2 3.1.4.1.1-2 3.1.4.2.1 3.1.4.3.1 3.1.4.4.1-2 3.1.6.1-3 3.1.7.1 3.1.8.1 3.1.9.1.1',
      Security:
        '4.1.1.1-3 4.1.2.1-2 4.1.3.1 4.1.4.1 4.1.5.1 4.2.1.1-4 4.2.2.1 4.2.3.1 4.2.4.1 4.2.5.1 4.2.6.1 4.3.1-2',
      Reporting: '5.1.1.1-2',
      Rules: '6.1-8',
    },
  },
];

export const SCUBA: Baseline[] = [
  {
    key: 'scuba-m365',
    name: 'CISA SCuBA for Microsoft 365',
    sections: {
      'Entra ID': [
        'MS.AAD.',
        '1.1 2.1-3 3.1 3.2v2 3.3v2 3.4 3.5v2 3.6-9 4.1 5.1-3 5.5-7 6.1 7.1-9 8.1-3 9.1',
      ],
      Defender: ['MS.DEFENDER.', '1.1-5 2.1-3 3.1 4.1v2 4.2-6 5.1-2 6.1 6.3'],
      'Exchange Online': ['MS.EXO.', '1.1v2 2.2v3 3.1 4.1-4 5.1 6.1-2 7.1 13.1'],
      'Power BI': ['MS.POWERBI.', '1.1 2.1 3.1 4.1-2 5.1 6.1 7.1'],
      'Power Platform': ['MS.POWERPLATFORM.', '1.1-2 2.1-2 3.1-2 4.1 5.1 6.1'],
      'Security Suite': ['MS.SECURITYSUITE.', '1.1-4 2.1-4 3.1-5 4.1-2 5.1-2 6.1-2 7.1-3 8.1-2'],
      'SharePoint and OneDrive': ['MS.SHAREPOINT.', '1.1-3 2.1-2 3.1-2 3.3v2'],
      Teams: ['MS.TEAMS.', '1.1 1.2v2 1.3-6 1.7v2 2.1v2 2.2v2 2.3v2 4.1 5.1v2 5.2v2 5.3v2'],
    },
  },
  {
    key: 'scuba-gws',
    name: 'CISA SCuBA for Google Workspace',
    sections: {
      'Assured Controls': ['GWS.ASSUREDCONTROLS.', '1.1-2 2.1'],
      Calendar: ['GWS.CALENDAR.', '1.1-2 2.1 3.1-2 4.1'],
      Chat: ['GWS.CHAT.', '1.1-2 2.1 3.1 4.1 5.1-2'],
      Classroom: ['GWS.CLASSROOM.', '1.1-2 2.1 3.1 4.1 5.1'],
      'Common Controls': [
        'GWS.COMMONCONTROLS.',
        '1.1-5 2.1 3.1-2 4.1 5.1-6 6.1-2 7.1 8.1-3 9.1-2 10.1-5 11.1 12.1 13.1 14.1-2 15.1-2 16.1-4 17.1 18.1-2',
      ],
      'Drive and Docs': ['GWS.DRIVEDOCS.', '1.1-11 2.1-2 3.1 4.1 5.1-2'],
      Gemini: ['GWS.GEMINI.', '1.1 2.1 3.1-2 4.1'],
      Gmail: [
        'GWS.GMAIL.',
        '1.1 2.1 3.1 4.1-4 5.1-5 6.1-4 7.1-7 8.1 9.1 10.1 11.1 12.1 13.1 14.1 15.1 16.1 17.1 18.1-3',
      ],
      Groups: ['GWS.GROUPS.', '1.1-3 2.1 3.1 4.1'],
      Meet: ['GWS.MEET.', '1.1 2.1 3.1 4.1 5.1-2 6.1-2'],
      Sites: ['GWS.SITES.', '1.1'],
    },
  },
];
