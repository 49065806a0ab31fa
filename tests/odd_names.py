"""A campaign in which every name holds whatever could be mistaken for something else."""

import re

import msgspec

from tests.fixtures.manor import manor

ODD = '=../<b>Zq</b> Am&pq "Qq\'" *Sq* 🐉 שלום {0}%s\\ '
GARBLED = re.compile(r"(?<!<b>)Zq|(?<!Am&)pq\b|(?<!\")Qq|(?<!\*)Sq\b|&(lt|amp|quot|#x27);")
NAMING = {"name", "alias", "keeper", "theme", "region", "occupation", "goal", "quirk"}


def oddly_named(value):
    if isinstance(value, dict):
        return {
            key: ODD + each if key in NAMING and isinstance(each, str) else oddly_named(each)
            for key, each in value.items()
        }
    return list(map(oddly_named, value)) if isinstance(value, list | tuple) else value


def odd_campaign(rules):
    plain = manor(rules).documents
    return [msgspec.convert(oddly_named(msgspec.to_builtins(e)), type(e)) for e in plain]


def garbled(texts):
    return sorted(line for text in texts for line in text.splitlines() if GARBLED.search(line))
