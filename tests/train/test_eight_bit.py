import pytest

pytestmark = pytest.mark.needs_module("torch")


def test_eight_bit_products_give_nearly_the_exact_outputs_and_slopes():
    import torch

    from tactful.train.eight_bit import eight_bit_products

    torch.manual_seed(0)
    layer, inputs = torch.nn.Linear(256, 320), torch.randn(3, 11, 256, requires_grad=True)

    def run():
        outputs = layer(inputs)
        return outputs, *torch.autograd.grad(outputs.square().sum(), [inputs, layer.weight, layer.bias])

    exact = run()
    # Without VNNI, oneDNN's eight-bit sums overflow, and training does not use them.
    plainly = torch.backends.mkldnn.flags(enabled=False)
    with torch.compiler.set_stance("force_eager"), plainly, eight_bit_products(layer):
        rounded = run()
    for ours, theirs in zip(rounded, exact, strict=True):
        assert 0 < (ours - theirs).norm() / theirs.norm() < 0.03
    assert torch.equal(run()[0], exact[0])
