"""Which number formats a device multiplies quickly."""

import platform

import torch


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
    return x86 and torch.backends.mkldnn.is_available()
