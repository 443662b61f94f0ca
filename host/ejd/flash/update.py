"""An installation over the port, carried out in the terminal."""

from ejd.flash.boards import Board
from ejd.flash.dialogue import Dialogue
from ejd.flash.firmware import firmware_files
from ejd.flash.handshake import open_port, restart
from ejd.flash.installing import installing
from ejd.flash.remote import run_step
from ejd.flash.work import Confirm, Keep, Restart, Run, Say, Step
from ejd.link.ports import Port
from ejd.steps import carry_out


def update(port: Port, expected: Board | None, dialogue: Dialogue) -> None:
    """The caller holds the port's lock. Leaves the board running its program, old or new."""

    def do(step: Step) -> None:
        match step:
            case Run():
                with dialogue.progress(step.task.en, step.total or None) as advance:
                    run_step(port.device, step, advance)
            case Say(words, hint):
                dialogue.say(f"{words.en} {hint}".rstrip())
            case Keep(folder):
                dialogue.say(
                    f"The Pico holds another program. It is saved, with its other files, in {folder}"
                )
            case Confirm(question, refusal):
                dialogue.confirm(question.en, str(refusal))
            case Restart(await_firmware):
                restart(port, await_firmware=await_firmware)

    files = firmware_files()
    open_port(port).close()
    dialogue.say(f"Using the Pico on {port.device}.")
    carry_out(installing(files, expected), do)
