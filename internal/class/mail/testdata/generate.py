"""Write a seeded mbox, and print as JSON what Python's mailbox and email find in it.

Usage: generate.py SEED COUNT MBOX
"""
import base64
import email.encoders
import email.header
import email.policy
import email.utils
import json
import mailbox
import random
import sys
from email.mime.base import MIMEBase
from email.mime.message import MIMEMessage
from email.mime.multipart import MIMEMultipart
from email.mime.text import MIMEText

pick = random.choice


def attachment(encoders=(email.encoders.encode_base64, email.encoders.encode_quopri)):
    part = MIMEBase(*pick(["application/octet-stream", "text/plain", "text/x-fortran"]).split("/"))
    data = "".join(pick(["x = 1\n", "! é €\n", "--\n", "end\n", "y" * 90 + "\n"]) for _ in range(random.randint(1, 30)))
    encode = pick(encoders)
    part.set_payload(data.encode(pick(["utf-8", "cp1252"])))
    encode(part)
    name = pick(["bot.f90", "my bot.c", "flotte armée.f90", "it's (2).py", "a" * 90 + "é.c"])
    style = pick(["2231", "2047", "type", "untyped"])
    charset = pick(["utf-8", "iso-8859-1", "windows-1252"])
    if style == "2047":
        word = "=?%s?B?%s?=" % (charset, base64.b64encode(name.encode(charset)).decode())
        part["Content-Disposition"] = 'attachment; filename="%s"' % word
    elif style == "type":
        part.set_param("name", name, charset=None if name.isascii() else charset)
    else:
        part.add_header("Content-Disposition", pick(["attachment", "inline"]), filename=name if name.isascii() else (charset, "", name))
    if style == "untyped":
        del part["Content-Type"]
    return part


def container(depth):
    parts = [MIMEText(pick(["Hello", "From here on it wins.\n", "Grüße"]), pick(["plain", "html"]))]
    for _ in range(random.randint(0, 3)):
        kind = random.random() if depth < 3 else 1
        parts.append(MIMEMessage(message(depth + 1)) if kind < 0.15 else container(depth + 1) if kind < 0.3 else attachment())
    boundary = pick(["b%d", "----=_Part_%d.1", "=-= %d"]) % random.randrange(10**9, 10**10)
    return MIMEMultipart(pick(["mixed", "related"]), boundary, parts)


def message(depth):
    # The blank line that ends a message in an mbox could not be told from the end of a lone file in plain text.
    m = container(depth) if random.random() < 0.9 else attachment([email.encoders.encode_base64])
    sender = (pick(["", "Naïve Sweep", "Hugger, Edge", "Slow Spiral"]), "s%d@example.org" % random.randrange(100))
    m["From"] = email.utils.formataddr(sender, pick(["utf-8", "iso-8859-1"]))
    m["Subject"] = email.header.Header(pick(["Battleship", "Bataille navale n° 3"]), "utf-8")
    zone = pick(["+0000", "-0500", "+0530", "GMT", "UT", "EST", "EDT", "PST", "CDT", "-0800 (PST)"])
    m["Date"] = "%s%d Mar 2026 %02d:30%s %s" % (pick(["", "Mon, "]), pick([2, 9, 16]), random.randrange(24), pick(["", ":15"]), zone)
    return m


def found(m):
    result = {"Name": m["From"].addresses[0].display_name, "Address": m["From"].addresses[0].addr_spec,
              "Subject": str(m["Subject"]), "Time": int(m["Date"].datetime.timestamp())}

    def walk(part):
        if part.get_content_type() == "message/rfc822":
            walk(part.get_payload(0))
        elif part.is_multipart():
            for child in part.get_payload():
                walk(child)
        elif part.get_filename():
            data = base64.b64encode(part.get_payload(decode=True)).decode()
            result.setdefault("Files", []).append({"Name": part.get_filename(), "Data": data})

    walk(m)
    return result


random.seed(sys.argv[1])
box = mailbox.mbox(sys.argv[3])
for _ in range(int(sys.argv[2])):
    saved = mailbox.mboxMessage(message(0))
    saved.set_from(pick(["", "-", "- Mon Mar  2 08:00:00 2026", "s@example.org Mon Mar  2 08:00:00 2026"]))
    box.add(saved)
box.close()
box = mailbox.mbox(sys.argv[3], lambda file: email.message_from_bytes(file.read(), policy=email.policy.default))
json.dump([found(m) for m in box], sys.stdout)
