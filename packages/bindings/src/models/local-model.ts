/** Whether a model's name is one for `llamaCpp()`: the path of a GGUF file, or `hf:OWNER/REPO:QUANT`. */
export const isLocalModel = (name: string): boolean => /^hf:|\.gguf$/i.test(name);
