"""What can stand between a command and its device. Each message gives the cause and the fix."""

from ejd.errors import EjdError
from ejd.words import Words


class LinkError(EjdError):
    pass


class NoDeviceError(LinkError):
    """Nothing is attached, or the named port is not there."""


class LinkLostError(NoDeviceError):
    """It was there, and has gone."""


class BadPortError(LinkError):
    """What --port names can never be a serial port."""


class SeveralDevicesError(LinkError):
    pass


class NoPermissionError(LinkError):
    pass


class PortBusyError(LinkError):
    """Another program has the port open."""


class DeviceOwnedError(PortBusyError):
    """Another ejd command owns the device."""


class NoAnswerError(LinkError):
    """The port is open, and nothing that we understand comes out of it."""


class NotOurFirmwareError(LinkError):
    """MicroPython answers with its prompt, and our firmware is not there or does not start."""


class SafeModeError(LinkError):
    """The owner stopped the device at the REPL on purpose."""


class VersionMismatchError(LinkError):
    """The device speaks another version of the protocol."""


class RefusedError(EjdError):
    """The device understood a command and said no."""


def no_pico() -> NoDeviceError:
    return NoDeviceError(
        Words(
            "No Pico is attached. Plug it in with a USB cable that carries data.",
            "Pico が接続されていません。データ通信できる USB ケーブルでつないでください。",
        ),
        hint="`ejd doctor` helps.",
    )


def link_lost(port: str) -> LinkLostError:
    return LinkLostError(
        Words(
            "The device on {port} has gone. Plug it in again: it keeps its rolls.",
            "{port} の装置が外れました。つなぎ直してください。出目は装置に残っています。",
        ).fill(port=port)
    )


def port_busy(port: str) -> PortBusyError:
    return PortBusyError(
        Words(
            "{port} is open in another program, such as Thonny. Close that first.",
            "{port} はほかのプログラム（Thonny など）が使用中です。先にそちらを閉じてください。",
        ).fill(port=port)
    )


def no_permission(port: str) -> NoPermissionError:
    return NoPermissionError(
        Words(
            "You may not open {port}. On Linux, your account must be in the dialout group.",
            "{port} を開く権限がありません。Linux では、アカウントを dialout グループに入れてください。",
        ).fill(port=port),
        hint="Run `sudo usermod -aG dialout $USER` and log in again; `ejd doctor` shows the other way.",
    )


def no_answer(port: str) -> NoAnswerError:
    return NoAnswerError(
        Words(
            "{port} does not answer. Unplug it and plug it in again. If it runs another program, install "
            "the firmware: that program is saved first.",
            "{port} から応答がありません。つなぎ直してください。別のプログラムが動いている場合は、"
            "ファームウェアを書き込んでください。元のプログラムは先に保存されます。",
        ).fill(port=port),
        hint="`ejd flash` does that.",
    )


def no_reply() -> NoAnswerError:
    return NoAnswerError(
        Words(
            "The device does not answer. Unplug it and plug it in again.",
            "装置から応答がありません。つなぎ直してください。",
        )
    )


def bare_micropython(port: str) -> NotOurFirmwareError:
    return NotOurFirmwareError(
        Words(
            "{port} runs MicroPython without the ejd firmware. Install the firmware.",
            "{port} には MicroPython だけが入っています。ファームウェアを書き込んでください。",
        ).fill(port=port),
        hint="Run `ejd flash`.",
    )


def does_not_start(port: str) -> NotOurFirmwareError:
    return NotOurFirmwareError(
        Words(
            "The firmware on {port} does not start. Install it afresh.",
            "{port} のファームウェアが起動しません。入れ直してください。",
        ).fill(port=port),
        hint="`ejd flash` repairs it.",
    )


def safe_mode(port: str) -> SafeModeError:
    return SafeModeError(
        Words(
            "The device on {port} is in safe mode. Switch it off and on with no button held.",
            "{port} の装置はセーフモードです。ボタンを押さずに電源を入れ直してください。",
        ).fill(port=port)
    )


def other_version(theirs: str, ours: object) -> VersionMismatchError:
    return VersionMismatchError(
        Words(
            "The device speaks protocol {theirs}, and this ejd speaks {ours}. Upgrade ejd, then update the "
            "firmware: it keeps the rolls.",
            "装置の通信方式は {theirs} ですが、この ejd は {ours} です。ejd を更新してから、"
            "ファームウェアを更新してください。出目は残ります。",
        ).fill(theirs=theirs, ours=ours),
        hint="`ejd flash` does that.",
    )


def refused(reason: str) -> RefusedError:
    return RefusedError(
        Words("The device refused: {reason}.", "装置が受け付けませんでした（{reason}）。").fill(reason=reason)
    )
