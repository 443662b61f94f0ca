"""Take rolls in an asyncio program, such as a chat bot, without blocking its other tasks."""

import asyncio
from contextlib import suppress

import ejd


async def main() -> None:
    with await asyncio.to_thread(ejd.connect) as device:
        roll = await asyncio.to_thread(device.roll)
        print(f"The bot rolled {roll.face}. Press a button.", flush=True)

        rolls = device.rolls()  # Closing the device ends it, and so frees the waiting thread.
        while pressed := await asyncio.to_thread(next, rolls, None):
            print(pressed.face, pressed.side, flush=True)


with suppress(KeyboardInterrupt):
    asyncio.run(main())
