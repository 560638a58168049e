"""Fits a small network to made-up data: on one GPU, or on several under torchrun."""

import os

import torch


def main() -> None:
    distributed = "LOCAL_RANK" in os.environ
    device = torch.device("cuda", int(os.environ.get("LOCAL_RANK", "0")))
    torch.cuda.set_device(device)
    print(f"Using {torch.cuda.get_device_name(device)}")

    model: torch.nn.Module = torch.nn.Sequential(torch.nn.Linear(32, 256), torch.nn.ReLU(), torch.nn.Linear(256, 1))
    model = model.to(device)
    if distributed:
        torch.distributed.init_process_group("nccl")
        model = torch.nn.parallel.DistributedDataParallel(model, device_ids=[device.index])
    optimiser = torch.optim.Adam(model.parameters())

    for step in range(1, 2001):
        inputs = torch.randn(1024, 32, device=device)
        loss = torch.nn.functional.mse_loss(model(inputs), inputs.sin().sum(dim=1, keepdim=True))
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        if step % 50 == 0 and os.environ.get("RANK", "0") == "0":
            print(f"step {step} loss={loss.item():.4f}")

    if distributed:
        torch.distributed.destroy_process_group()


if __name__ == "__main__":
    main()
