"""Join a web table and always take the advice: python web_bot.py TABLE_LINK NAME"""

import sys
import time
import uuid

import httpx

table, name = sys.argv[1].replace("/t/", "/api/tables/"), sys.argv[2]
if "token" not in (seat := httpx.post(f"{table}/seats", json={"name": name}).json()):
    sys.exit(seat["message"])
with httpx.Client(headers={"Authorization": f"Bearer {seat['token']}"}) as client:
    while not (state := client.get(table).raise_for_status().json())["reckoning"]:
        advice = next(each["advice"] for each in state["seats"] if each["name"] == seat["name"])
        if advice:
            move = {"id": uuid.uuid4().hex, "move": advice["words"], "seen": state["seq"]}
            client.post(f"{table}/moves", json=move)
        time.sleep(0.1)
