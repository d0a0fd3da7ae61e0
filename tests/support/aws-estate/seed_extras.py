#!/usr/bin/env python3
"""Add resources for the rules that seed_estate.py leaves out, and print their right verdicts.

Run it after seed_estate.py. The verdicts are model-labelled; "none" means no finding.
"""

import argparse
import datetime
import io
import json
import zipfile
from typing import Any

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from seed_estate import (
    ACCOUNT, ADMIN, ANY4, AWAY, HOME, IN_ORG, READER, ROOT, Estate, Json, document, grant, loopback,
)  # fmt: skip

PASSWORD = "planted-secret-1234"
IMAGE = "ami-12c6146b"
rows: list[Json] = []


def expect(resource: str, region: str, **verdicts: str) -> None:
    for rule, verdict in verdicts.items():
        code = f"aws-{rule.replace('_', '-')}"
        rows.append({"rule": code, "resource": resource, "region": region, "verdict": verdict})


def verdict(fails: bool) -> str:
    return "fail" if fails else "pass"


def open_to(action: str, public: bool, resource: str = "*") -> str:
    statement = grant({"AWS": "*"}, None if public else IN_ORG)
    return json.dumps(document({**statement, "Action": action, "Resource": resource}))


def identities(aws: Any) -> str:
    iam = aws("iam")
    trust = document({**grant({"Service": "lambda.amazonaws.com"}), "Action": "sts:AssumeRole"})
    role = iam.create_role(RoleName="extra", AssumeRolePolicyDocument=json.dumps(trust))
    escalating = document({"Effect": "Allow", "Action": "iam:AttachUserPolicy", "Resource": "*"})
    for name, text, admin, escalation in (
        ("all", ADMIN, "fail", "none"),
        ("escalating", escalating, "pass", "fail"),
        ("reading", READER, "pass", "pass"),
    ):
        # Only the default version counts, so the first one says the opposite.
        first = json.dumps(READER if text is ADMIN else ADMIN)
        arn = iam.create_policy(PolicyName=name, PolicyDocument=first)["Policy"]["Arn"]
        iam.create_policy_version(PolicyArn=arn, PolicyDocument=json.dumps(text), SetAsDefault=True)
        iam.attach_role_policy(RoleName="extra", PolicyArn=arn)
        expect(arn, "global", iam_admin_policy=admin, iam_privilege_escalation=escalation)
    unattached = iam.create_policy(PolicyName="unattached", PolicyDocument=json.dumps(ADMIN))
    expect(unattached["Policy"]["Arn"], "global", iam_admin_policy="none")
    iam.put_role_policy(RoleName="extra", PolicyName="all", PolicyDocument=json.dumps(ADMIN))
    expect(role["Role"]["Arn"], "global", iam_inline_admin="fail")

    user = iam.create_user(UserName="extra")["User"]["Arn"]
    iam.create_login_profile(UserName="extra", Password=PASSWORD)
    iam.create_access_key(UserName="extra")
    iam.put_user_policy(UserName="extra", PolicyName="read", PolicyDocument=json.dumps(READER))
    expect(user, "global", iam_inline_admin="pass", iam_user_mfa="fail")
    expect(user, "global", iam_key_rotation="pass", iam_key_unused="pass")
    expect(user, "global", iam_password_unused="pass")
    expect(ROOT, "global", iam_root_access_key="pass", account_security_contact="fail")
    expect(ROOT, "global", s3_account_public_block="fail")
    return role["Role"]["Arn"]


def buckets(aws: Any) -> None:
    s3 = aws("s3")
    for name in ("extra-logs", "extra-logged", "extra-drop"):
        s3.create_bucket(Bucket=name)
    logging = grant({"Service": "logging.s3.amazonaws.com"})
    for name, statement in (("extra-logs", logging), ("extra-drop", grant("*"))):
        put = {**statement, "Action": "s3:PutObject", "Resource": f"arn:aws:s3:::{name}/*"}
        s3.put_bucket_policy(Bucket=name, Policy=json.dumps(document(put)))
    status = {"LoggingEnabled": {"TargetBucket": "extra-logs", "TargetPrefix": "logged/"}}
    s3.put_bucket_logging(Bucket="extra-logged", BucketLoggingStatus=status)
    expect("arn:aws:s3:::extra-logs", HOME, s3_access_logging="none", s3_public_write="pass")
    expect("arn:aws:s3:::extra-logged", HOME, s3_access_logging="pass")
    expect("arn:aws:s3:::extra-drop", HOME, s3_access_logging="fail", s3_public_write="fail")


def ec2_arn(kind: str, name: str, owner: str = ACCOUNT) -> str:
    return f"arn:aws:ec2:{HOME}:{owner}:{kind}/{name}"


def network(aws: Any, bad: bool) -> tuple[list[str], str]:
    """A VPC that fails, or passes, every network rule. Returns its subnets and a group."""
    ec2, said = aws("ec2"), verdict(bad)
    vpc = ec2.create_vpc(CidrBlock="10.9.0.0/16")["Vpc"]["VpcId"]
    subnets = [
        ec2.create_subnet(VpcId=vpc, CidrBlock=f"10.9.{n}.0/24", AvailabilityZone=HOME + zone)
        for n, zone in enumerate("ab")
    ]
    group = ec2.create_security_group(GroupName="extra", Description="x", VpcId=vpc)["GroupId"]
    low, high = (0, 65535) if bad else (443, 443)
    ec2.authorize_security_group_ingress(
        GroupId=group, IpProtocol="tcp", FromPort=low, ToPort=high, CidrIp=ANY4
    )
    expect(ec2_arn("security-group", group), HOME, ec2_sg_all_ports=said, ec2_sg_legacy_ports=said)
    own = [{"Name": "vpc-id", "Values": [vpc]}, {"Name": "group-name", "Values": ["default"]}]
    (default,) = ec2.describe_security_groups(Filters=own)["SecurityGroups"]
    if not bad:
        rules = default["IpPermissionsEgress"]
        ec2.revoke_security_group_egress(GroupId=default["GroupId"], IpPermissions=rules)
    expect(ec2_arn("security-group", default["GroupId"]), HOME, ec2_default_sg=said)
    acl = ec2.create_network_acl(VpcId=vpc)["NetworkAcl"]["NetworkAclId"]
    ec2.create_network_acl_entry(
        NetworkAclId=acl, RuleNumber=100, Protocol="6", RuleAction="allow", Egress=False,
        CidrBlock=ANY4, PortRange={"From": low, "To": high},
    )  # fmt: skip
    expect(ec2_arn("network-acl", acl), HOME, vpc_nacl_admin_ports=said)
    return [subnet["Subnet"]["SubnetId"] for subnet in subnets], group


def servers(aws: Any, bad: bool, name: str, subnet: str) -> None:
    ec2, said = aws("ec2"), verdict(bad)
    instance = ec2.run_instances(
        ImageId=IMAGE, MinCount=1, MaxCount=1,
        NetworkInterfaces=[{"DeviceIndex": 0, "SubnetId": subnet, "AssociatePublicIpAddress": bad}],
        UserData=f"#!/bin/sh\nDB_PASSWORD={PASSWORD if bad else '$(cat /run/db)'}\n",
        TagSpecifications=[
            {"ResourceType": "instance", "Tags": [{"Key": "Name", "Value": f"=1+1\x9b{name}"}]}
        ],
    )["Instances"][0]["InstanceId"]  # fmt: skip
    expect(ec2_arn("instance", instance), HOME, ec2_public_ip=said, ec2_user_data_secret=said)
    image = ec2.create_image(InstanceId=instance, Name=name)["ImageId"]
    if bad:
        ec2.modify_image_attribute(ImageId=image, LaunchPermission={"Add": [{"Group": "all"}]})
    expect(ec2_arn("image", image, ""), HOME, ec2_ami_public=said)


def data_stores(aws: Any, bad: bool, name: str, group: str) -> None:
    rds, said = aws("rds"), verdict(bad)
    login = {"MasterUsername": "app", "MasterUserPassword": "Example-password-1"}
    size = {"DBInstanceClass": "db.t3.small", "AutoMinorVersionUpgrade": not bad}
    size["PubliclyAccessible"] = bad
    alone = rds.create_db_instance(
        DBInstanceIdentifier=name, Engine="postgres", AllocatedStorage=20, **size, **login,
        DeletionProtection=not bad, VpcSecurityGroupIds=[group],
    )["DBInstance"]["DBInstanceArn"]  # fmt: skip
    expect(alone, HOME, rds_deletion_protection=said, rds_minor_upgrades=said, rds_public=said)
    aurora = {"DBClusterIdentifier": name, "Engine": "aurora-postgresql"}
    rds.create_db_cluster(**aurora, **login, DeletionProtection=not bad)
    member = rds.create_db_instance(DBInstanceIdentifier=f"{name}-member", **aurora, **size)
    expect(member["DBInstance"]["DBInstanceArn"], HOME, rds_deletion_protection=said)
    sharing = {"AttributeName": "restore", "ValuesToAdd": ["all" if bad else "210987654321"]}
    made = rds.create_db_snapshot(DBInstanceIdentifier=name, DBSnapshotIdentifier=name)
    rds.modify_db_snapshot_attribute(DBSnapshotIdentifier=name, **sharing)
    expect(made["DBSnapshot"]["DBSnapshotArn"], HOME, rds_snapshot_public=said)
    made = rds.create_db_cluster_snapshot(DBClusterIdentifier=name, DBClusterSnapshotIdentifier=name)
    rds.modify_db_cluster_snapshot_attribute(DBClusterSnapshotIdentifier=name, **sharing)
    expect(made["DBClusterSnapshot"]["DBClusterSnapshotArn"], HOME, rds_snapshot_public=said)

    aws("redshift").create_cluster(
        ClusterIdentifier=name, NodeType="ra3.large", PubliclyAccessible=True, **login,
        VpcSecurityGroupIds=[group],
    )  # fmt: skip
    expect(f"arn:aws:redshift:{HOME}:{ACCOUNT}:cluster:{name}", HOME, redshift_public=said)
    table = aws("dynamodb").create_table(
        TableName=name,
        KeySchema=[{"AttributeName": "id", "KeyType": "HASH"}],
        AttributeDefinitions=[{"AttributeName": "id", "AttributeType": "S"}],
        BillingMode="PAY_PER_REQUEST",
    )["TableDescription"]["TableArn"]
    recovery = {"PointInTimeRecoveryEnabled": not bad}
    aws("dynamodb").update_continuous_backups(
        TableName=name, PointInTimeRecoverySpecification=recovery
    )
    expect(table, HOME, dynamodb_pitr=said)
    system = aws("efs").create_file_system(CreationToken=name, Encrypted=not bad)
    expect(system["FileSystemArn"], HOME, efs_encrypted=said)


def shared_resources(aws: Any, bad: bool, name: str, role: str) -> None:
    said = verdict(bad)
    key = aws("kms").create_key(Policy=open_to("kms:*", bad))["KeyMetadata"]["Arn"]
    expect(key, HOME, kms_public=said)
    trail = aws("cloudtrail").create_trail(
        Name=name, S3BucketName="extra-logs", **({} if bad else {"KmsKeyId": key})
    )
    expect(trail["TrailARN"], HOME, cloudtrail_kms=said)
    repository = aws("ecr").create_repository(repositoryName=f"team/{name}")["repository"]
    text = json.dumps(document({**grant("*", None if bad else IN_ORG), "Action": "ecr:BatchGetImage"}))
    aws("ecr").set_repository_policy(repositoryName=f"team/{name}", policyText=text)
    expect(repository["repositoryArn"], HOME, ecr_public=said)
    secret = aws("secretsmanager").create_secret(Name=f"team/{name}", SecretString=PASSWORD)["ARN"]
    text = open_to("secretsmanager:GetSecretValue", bad)
    aws("secretsmanager").put_resource_policy(SecretId=secret, ResourcePolicy=text)
    expect(secret, HOME, secrets_public=said)

    code = io.BytesIO()
    with zipfile.ZipFile(code, "w") as archive:
        archive.writestr("index", "")
    function = aws("lambda").create_function(
        FunctionName=name, Runtime="python3.13", Role=role, Handler="index.handler",
        Code={"ZipFile": code.getvalue()},
        Environment={"Variables": {"DB_PASSWORD": PASSWORD if bad else secret}},
    )["FunctionArn"]  # fmt: skip
    aws("lambda").add_permission(
        FunctionName=name, StatementId="callers", Action="lambda:InvokeFunction",
        Principal="*" if bad else "s3.amazonaws.com",
    )  # fmt: skip
    expect(function, HOME, lambda_public=said, lambda_env_secret=said)


def certificate(aws: Any, days: int) -> str:
    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, f"d{days}.example.com")])
    now, pem = datetime.datetime.now(datetime.UTC), serialization.Encoding.PEM
    start, end = now - datetime.timedelta(1), now + datetime.timedelta(days)
    made = x509.CertificateBuilder(name, name, key.public_key(), 1, start, end)
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    public = made.sign(key, hashes.SHA256()).public_bytes(pem)
    return aws("acm").import_certificate(Certificate=public, PrivateKey=private)["CertificateArn"]


def endpoints(aws: Any, bad: bool, name: str, role: str, subnets: list[str]) -> None:
    said, elb = verdict(bad), aws("elbv2")
    access = {"endpointPublicAccess": True, "publicAccessCidrs": [ANY4 if bad else "192.0.2.0/24"]}
    cluster = aws("eks").create_cluster(name=name, roleArn=role, resourcesVpcConfig=access)
    expect(cluster["cluster"]["arn"], HOME, eks_public_endpoint=said)
    (balancer,) = elb.create_load_balancer(Name=name, Subnets=subnets)["LoadBalancers"]
    on = {"LoadBalancerArn": balancer["LoadBalancerArn"]}
    fixed = {"StatusCode": "200", "ContentType": "text/plain"}
    serve = [{"Type": "fixed-response", "FixedResponseConfig": fixed}]
    to_https = {"Protocol": "HTTPS", "Port": "443", "StatusCode": "HTTP_301"}
    redirect = [{"Type": "redirect", "RedirectConfig": to_https}]
    elb.create_listener(**on, Protocol="HTTP", Port=80, DefaultActions=serve if bad else redirect)
    expect(balancer["LoadBalancerArn"], HOME, elb_https=said)
    arn = certificate(aws, 10 if bad else 300)
    certificates = [{"CertificateArn": arn}]
    elb.create_listener(
        **on, Protocol="HTTPS", Port=443, DefaultActions=serve, Certificates=certificates
    )
    expect(arn, HOME, acm_expiry=said)


def regional_services(aws: Any, role: str) -> None:
    aws("ec2").enable_ebs_encryption_by_default()
    aws("ec2", AWAY).create_volume(AvailabilityZone=f"{AWAY}a", Size=1)
    aws("guardduty").create_detector(Enable=True)
    aws("securityhub").enable_security_hub()
    config = aws("config")
    config.put_configuration_recorder(ConfigurationRecorder={"name": "default", "roleARN": role})
    config.put_delivery_channel(DeliveryChannel={"name": "default", "s3BucketName": "extra-logs"})
    config.start_configuration_recorder(ConfigurationRecorderName="default")
    for region, said in ((HOME, "pass"), (AWAY, "fail")):
        expect(ROOT, region, ebs_default_encryption=said, guardduty_enabled=said)
        expect(ROOT, region, securityhub_enabled=said, config_enabled=said)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--endpoint", required=True, type=loopback)
    aws = Estate(parser.parse_args().endpoint, 1, 1).aws
    role = identities(aws)
    buckets(aws)
    for bad, name in ((True, "neglected"), (False, "hardened")):
        subnets, group = network(aws, bad)
        servers(aws, bad, name, subnets[0])
        data_stores(aws, bad, name, group)
        shared_resources(aws, bad, name, role)
        endpoints(aws, bad, name, role, subnets)
    regional_services(aws, role)
    print(json.dumps(rows))


if __name__ == "__main__":
    main()
