"""Which number formats a device multiplies quickly, and how much memory it has left."""

import platform

import torch

from sgcm.runtime import int8


def _cpu_has(*features: str) -> bool:
    # The kernels' own level counts too: ATEN_CPU_CAPABILITY can lower it below the processor's.
    capabilities = torch.cpu.get_capabilities()
    return torch.backends.cpu.get_cpu_capability() == "AVX512" and any(capabilities.get(name) for name in features)


def has_fast_bf16(device: torch.device) -> bool:
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and _cpu_has("avx512_bf16", "amx_bf16")


def has_int8(device: torch.device) -> bool:
    x86 = device.type == "cpu" and platform.machine().lower() in ("x86_64", "amd64")
    return x86 and torch.backends.mkldnn.is_available() and int8.kernels_work()


def free_memory(device: torch.device) -> int | None:
    """In bytes, with what torch holds for reuse. None where it is not known."""
    if device.type != "cuda":
        return None
    return torch.cuda.mem_get_info(device)[0] + torch.cuda.memory_reserved(device) - torch.cuda.memory_allocated(device)
